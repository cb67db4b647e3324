package org.tiepoint.bench.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * A standalone master and one-core workers, as processes on loopback, run from this JVM's class
 * path. Spark cannot turn off the status pages of these two, so they are on loopback as well.
 */
final class Cluster implements AutoCloseable {
  private static final String HOST = "127.0.0.1";

  private final Path home;
  private final String executorMemory;
  private final List<Process> daemons = new ArrayList<>();
  private final Thread onExit = new Thread(this::stopProcesses);
  private @Nullable SparkSession spark;

  /** Starts nothing yet, so that closing also cleans up after a start that failed. */
  Cluster(Path home, String executorMemory) {
    this.home = home;
    this.executorMemory = executorMemory;
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  SparkSession start(int workers, String executorOptions) throws IOException, InterruptedException {
    // Spark's launcher insists on this folder; executors get their jars from extraClassPath.
    Files.createDirectories(home.resolve("jars"));
    Files.writeString(home.resolve("RELEASE"), "");
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String url = "spark://" + HOST + ":" + port;
    daemon("master.Master", "--port", Integer.toString(port));
    await("the master", () -> log(0).contains("I have been elected leader"));
    for (int i = 0; i < workers; i++) {
      String work = home.resolve("work" + i).toString();
      daemon("worker.Worker", "--cores", "1", "--memory", executorMemory, "--work-dir", work, url);
    }
    SparkSession started =
        SparkSession.builder()
            .master(url)
            .config("spark.driver.host", HOST)
            .config("spark.driver.bindAddress", HOST)
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.executor.memory", executorMemory)
            .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
            .config("spark.executor.extraJavaOptions", executorOptions)
            .config("spark.executorEnv.SPARK_LOCAL_IP", HOST)
            .getOrCreate();
    spark = started;
    // The driver counts as one.
    await(
        "executors",
        () -> started.sparkContext().statusTracker().getExecutorInfos().length > workers);
    return started;
  }

  private void daemon(String type, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of("-Dspark.log=info", "-Dspark.master.rest.enabled=false"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of("org.apache.spark.deploy." + type, "--host", HOST, "--webui-port", "0"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.redirectOutput(home.resolve(daemons.size() + ".log").toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME", System.getProperty("java.home"),
                "SPARK_HOME", home.toString(),
                "SPARK_SCALA_VERSION", "2.13",
                "SPARK_LOCAL_IP", HOST,
                "SPARK_LOCAL_DIRS", home.toString()));
    daemons.add(builder.start());
  }

  private String log(int daemon) {
    try {
      return Files.readString(home.resolve(daemon + ".log"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void await(String what, BooleanSupplier ready) throws InterruptedException {
    for (int polls = 0; !ready.getAsBoolean(); polls++) {
      if (polls > 2400 || !daemons.stream().allMatch(Process::isAlive)) {
        throw new IllegalStateException(what + " did not start:\n" + log(daemons.size() - 1));
      }
      Thread.sleep(100);
    }
  }

  @Override
  public void close() {
    try {
      if (spark != null) {
        spark.stop();
      }
    } finally {
      stopProcesses();
      Runtime.getRuntime().removeShutdownHook(onExit);
    }
  }

  /** The master goes first, so that nothing asks for new executors. */
  private void stopProcesses() {
    for (Process daemon : daemons) {
      daemon.descendants().forEach(ProcessHandle::destroyForcibly);
      daemon.destroyForcibly().onExit().join();
    }
  }
}
