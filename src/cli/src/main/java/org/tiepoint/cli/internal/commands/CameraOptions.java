package org.tiepoint.cli.internal.commands;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.verify.Intrinsics;
import org.tiepoint.verify.Verifier;
import picocli.CommandLine.Option;

/** The option that names the cameras of a pair. */
final class CameraOptions {
  @Option(
      names = "--intrinsics",
      paramLabel = "FX,FY,CX,CY",
      description =
          "The camera for --model essential, in pixels of the original. Give it twice if the"
              + " second image has another.")
  List<String> cameras = new ArrayList<>();

  void check(FitModel model) {
    if (model == FitModel.ESSENTIAL && cameras.isEmpty()) {
      throw new WrongUsage("--model essential needs --intrinsics fx,fy,cx,cy");
    } else if (model != FitModel.ESSENTIAL && !cameras.isEmpty()) {
      throw new WrongUsage("--intrinsics needs --model essential");
    } else if (cameras.size() > 2) {
      throw new WrongUsage("give --intrinsics once, or once for each image");
    }
    cameras.forEach(CameraOptions::parse);
  }

  Verifier applyTo(Verifier verifier) {
    return cameras.isEmpty()
        ? verifier
        : verifier.cameras(parse(cameras.get(0)), parse(cameras.get(cameras.size() - 1)));
  }

  private static Intrinsics parse(String text) {
    String problem = "--intrinsics takes four numbers, as fx,fy,cx,cy, but is '" + text + "'";
    try {
      double[] values =
          Arrays.stream(text.split(",", -1)).mapToDouble(Double::parseDouble).toArray();
      if (values.length != 4) {
        throw new WrongUsage(problem);
      }
      return WrongUsage.ifRefused(() -> new Intrinsics(values[0], values[1], values[2], values[3]));
    } catch (NumberFormatException e) {
      throw new WrongUsage(problem, e);
    }
  }
}
