package outside;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nu.pattern.OpenCV;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.tiepoint.opencv.TiepointMatcher;

/** A service that passes settings through files. It calls itself once and prints the reply. */
@RestController
@EnableAutoConfiguration
public class Main {
  @GetMapping("/")
  public Map<String, String> specs() {
    Map<String, String> specs = new LinkedHashMap<>();
    for (String syntax : List.of("yml", "xml", "json")) {
      TiepointMatcher.withIndex("hnsw").write("settings." + syntax);
      TiepointMatcher matcher = TiepointMatcher.create();
      matcher.read("settings." + syntax);
      specs.put(syntax, matcher.core().spec().toString());
    }
    return specs;
  }

  public static void main(String[] args) throws IOException {
    OpenCV.loadLocally();
    try (ConfigurableApplicationContext service =
        SpringApplication.run(
            Main.class,
            "--server.address=127.0.0.1",
            "--server.port=0",
            "--spring.main.banner-mode=off",
            "--spring.main.lazy-initialization=true",
            "--logging.level.root=error")) {
      String port = service.getEnvironment().getProperty("local.server.port");
      URLConnection call = URI.create("http://127.0.0.1:" + port).toURL().openConnection();
      // As a browser asks. The reply is XML if Spring has found a library for it.
      call.setRequestProperty("Accept", "application/xml;q=0.9,*/*;q=0.8");
      try (InputStream reply = call.getInputStream()) {
        reply.transferTo(System.out);
      }
    }
  }
}
