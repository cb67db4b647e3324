package org.tiepoint.cli.internal.commands;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.images.MatScope;
import org.tiepoint.cli.internal.inputs.FeatureReader;
import org.tiepoint.cli.internal.inputs.Inputs;
import org.tiepoint.cli.internal.inputs.Source;
import org.tiepoint.cli.internal.inputs.View;
import org.tiepoint.match.Matcher;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Instance;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Is an object in a scene, and where? */
@Command(
    name = "find",
    description = "Locate a flat object in a scene. The exit status is 0 if it is there, 3 if not.",
    footer = {
      "%nExample:",
      "  tiepoint find test-images/box.png test-images/box_in_scene.png --out found.png"
    })
public final class FindCommand implements Callable<Integer> {
  private static final int NOT_FOUND = 3;

  /** With fewer features than this, an object that is there may well be missed. */
  private static final int FEW_FEATURES = 20;

  /** An object with a side under this many pixels, such as a button or an icon, is small. */
  private static final int SMALL_SIDE = 100;

  @Parameters(index = "0", paramLabel = "OBJECT", description = "An image of the object alone.")
  Path objectFile = Path.of("");

  @Parameters(index = "1", paramLabel = "SCENE", description = "The image to look in.")
  Path sceneFile = Path.of("");

  @Option(names = "--all", description = "List every instance, not only the best.")
  boolean all;

  @Option(
      names = {"-o", "--out", "--output"},
      paramLabel = "PICTURE",
      description = "Draw what was found to this file.")
  @Nullable Path out;

  @Mixin GeometryOptions fit = new GeometryOptions();
  @Mixin Ratio ratio = new Ratio();
  @Mixin Inputs inputs = new Inputs();
  @Mixin Threads threads = new Threads();
  @Mixin Report report = new Report();

  FindCommand() {}

  @Override
  public Integer call() {
    List<Source> sources = List.of(Source.of(objectFile), Source.of(sceneFile));
    check(sources);
    boolean small = isSmall();
    inputs.fine = small;
    FeatureReader reader = inputs.reader(threads, report);
    List<View> views = reader.readAll(sources);
    View object = views.get(0);
    View scene = views.get(1);
    List<Instance> instances =
        fit.verifier(threads.limit(Matcher.create()), scene.shrink())
            .ratio(ratio.checked())
            .locate(
                object.features(),
                object.width(),
                object.height(),
                scene.features(),
                fit.geometry());
    // Masked pixels are meant to differ.
    if (small && inputs.images.mask() == null && !instances.isEmpty()) {
      instances = withoutLookAlikes(instances);
    }
    List<Instance> listed = all ? instances : instances.stream().limit(1).toList();

    report.json.put("object", objectFile.toString()).put("scene", sceneFile.toString());
    report.json.put("detector", reader.detector.toString()).put("model", fit.geometry().toString());
    report.json.putArray("features").add(object.rows()).add(scene.rows());
    ArrayNode found = report.json.putArray("found");
    for (Instance instance : listed) {
      ObjectNode entry = found.addObject();
      entry.set("corners", Places.json(instance.corners()));
      entry.put("inliers", instance.inliers().size());
      entry.set("transform", Places.json(instance.transform()));
      report.line(
          "Found at %s, with %,d inliers",
          Places.text(instance.corners()), instance.inliers().size());
    }
    if (instances.isEmpty()) {
      report.line("Not found");
      if (object.rows() > 0 && object.rows() < FEW_FEATURES) {
        report.notice(
            objectFile + " has only " + object.rows() + " features, so it is hard to find");
      }
    } else if (listed.size() < instances.size()) {
      report.line("It is there %d times; --all lists them", instances.size());
    }
    if (out != null) {
      Images.write(out, new MatchPicture(object, scene).located(listed));
      report.line("Wrote " + out);
    }
    report.print();
    return instances.isEmpty() ? NOT_FOUND : ExitCode.OK;
  }

  private boolean isSmall() {
    try (MatScope scope = new MatScope()) {
      Mat object = scope.own(Images.readGray(objectFile));
      return Math.min(object.cols(), object.rows()) < SMALL_SIDE;
    }
  }

  private List<Instance> withoutLookAlikes(List<Instance> instances) {
    try (Likeness likeness = new Likeness(objectFile, sceneFile)) {
      List<Instance> confirmed = instances.stream().filter(likeness::confirms).toList();
      if (confirmed.isEmpty()) {
        report.notice(
            "Features match at %s, but the pixels there differ"
                .formatted(Places.text(instances.get(0).corners())));
      }
      return confirmed;
    }
  }

  private void check(List<Source> sources) {
    fit.check();
    ratio.checked();
    if (fit.geometry() == Geometry.FUNDAMENTAL) {
      throw new IllegalArgumentException(
          "a fundamental matrix gives no corners; use --model similarity, affine or homography");
    }
    for (Source source : sources) {
      if (source.holdsDescriptors()) {
        throw new IllegalArgumentException(
            "find takes images, but " + source.file() + " holds descriptors; match takes those");
      }
    }
    Outputs.checkPicture(out, inputs.files(sources));
  }
}
