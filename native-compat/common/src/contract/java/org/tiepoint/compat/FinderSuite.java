package org.tiepoint.compat;

import static java.awt.Color.BLACK;
import static java.awt.Color.DARK_GRAY;
import static java.awt.Color.WHITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tiepoint.compat.Drawings.BLUE;
import static org.tiepoint.compat.Drawings.blank;
import static org.tiepoint.compat.Drawings.button;
import static org.tiepoint.compat.Drawings.menu;
import static org.tiepoint.compat.Drawings.pen;
import static org.tiepoint.compat.Drawings.photograph;
import static org.tiepoint.compat.Drawings.screen;
import static org.tiepoint.compat.Drawings.turned;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tiepoint.find.FindOptions;
import org.tiepoint.find.Finding;
import org.tiepoint.find.Place;
import org.tiepoint.verify.Corner;
import org.tiepoint.verify.Geometry;

/** What either binding's {@code ObjectFinder} must do. M is its matrix class. */
public abstract class FinderSuite<M> {
  private static final Color CLEAR = new Color(0, 0, 0, 0);
  private static final FindOptions DEFAULTS = FindOptions.defaults();
  private static final int CV_16U = 2;
  private static final int CV_32F = 5;

  /** A prepared object, which takes a scene and its mask. Either mask may be null. */
  protected abstract BiFunction<M, M, Finding> finder(M object, M mask, FindOptions options);

  /** A view with gaps between its rows. Its values are these bytes times the factor. */
  protected abstract M image(
      int rows, int columns, int channels, byte[] values, int depth, double factor);

  protected abstract M empty();

  private M image(BufferedImage picture, int channels, int depth, double factor) {
    int width = picture.getWidth();
    int[] pixels = picture.getRGB(0, 0, width, picture.getHeight(), null, 0, width);
    byte[] values = new byte[channels * pixels.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = (byte) (pixels[i / channels] >> (8 * (i % channels)));
    }
    return image(picture.getHeight(), width, channels, values, depth, factor);
  }

  private M image(BufferedImage picture) {
    return image(picture, picture.getColorModel().hasAlpha() ? 4 : 3, 0, 1);
  }

  private M grey(BufferedImage picture) {
    return image(picture, 1, 0, 1);
  }

  private Finding find(BufferedImage object, BufferedImage scene, FindOptions options) {
    return finder(image(object), null, options).apply(image(scene), null);
  }

  private Finding find(BufferedImage object, BufferedImage scene) {
    return find(object, scene, DEFAULTS);
  }

  private static List<String> topLefts(Finding finding) {
    return finding.places().stream()
        .map(place -> place.corners().get(0))
        .map(at -> Math.round(at.x()) + "," + Math.round(at.y()))
        .toList();
  }

  private static void assertOneAt(Finding finding, double x, double y, double within) {
    assertThat(finding.places()).as("%s", finding).hasSize(1);
    Corner at = finding.places().get(0).corners().get(0);
    assertThat(Math.hypot(at.x() - x, at.y() - y)).as("%s", finding).isLessThan(within);
  }

  private static void assertRefused(Finding finding, String reason) {
    assertThat(finding.places()).isEmpty();
    assertThat(finding.nearest()).isPresent();
    assertThat(finding.reason()).contains(reason);
  }

  @Test
  void everyCopyIsFoundAndNoLookAlike() {
    BufferedImage screen =
        screen(WHITE, button("710432"), button("710482"), button("710462"), button("710482"));
    Finding finding = find(button("710482"), screen);
    assertThat(topLefts(finding)).containsExactly("20,54", "20,142");
    Place best = finding.places().get(0);
    assertThat(best.score()).isGreaterThan(0.999);
    assertThat(best.corners().get(2)).isEqualTo(new Corner(140, 90));
    assertThat(best.transform()).containsExactly(1, 0, 20, 0, 1, 54, 0, 0, 1);
  }

  @Test
  void oneDigitMakesAnotherButtonAtAnySize() {
    for (int density : new int[] {1, 3}) {
      BufferedImage sought = button("710482", BLUE, WHITE, density);
      BufferedImage screen = screen(WHITE, button("710432", BLUE, WHITE, density));
      assertRefused(find(sought, screen), "a part of it differs");
    }
  }

  @Test
  void theLeastScoreAdmitsTheNearestPlace() {
    BufferedImage screen = screen(WHITE, button("710432"));
    Place nearest = find(button("710482"), screen).nearest().orElseThrow();
    assertThat(nearest.score()).isBetween(0.001, 0.4);
    assertOneAt(find(button("710482"), screen, DEFAULTS.minScore(nearest.score())), 20, 10, 1);
  }

  @Test
  void anotherColourMakesAnotherButtonEvenIfItIsAsBright() {
    for (Color face : List.of(Color.LIGHT_GRAY, new Color(97, 97, 97), new Color(200, 55, 45))) {
      BufferedImage screen = screen(WHITE, button("710482", face, WHITE, 1));
      assertRefused(find(button("710482"), screen), "colours differ");
    }
  }

  @Test
  void aButtonIsFoundOnAnotherGround() {
    assertOneAt(find(button("710482"), screen(BLACK, button("710482", BLUE, BLACK, 1))), 20, 10, 1);
  }

  @Test
  void aButtonIsFoundAtAnotherDensity() {
    BufferedImage dense = button("710482", BLUE, WHITE, 3);
    assertOneAt(find(dense, screen(WHITE, button("710432"), button("710482"))), 20, 54, 4);
    assertOneAt(find(button("710482"), screen(WHITE, button("710482", BLUE, WHITE, 2))), 20, 10, 6);
  }

  @Test
  void plainIconsAreFound() {
    BufferedImage menu = menu(3, DARK_GRAY, WHITE);
    BufferedImage screen = screen(WHITE, menu(2, DARK_GRAY, WHITE), menu, Drawings.play());
    assertThat(topLefts(find(menu, screen))).containsExactly("20,50");
    assertThat(topLefts(find(Drawings.play(), screen))).containsExactly("20,90");
  }

  @Test
  void aPatternOfEquallyBrightColoursIsFound() {
    Color red = new Color(200, 55, 45);
    BufferedImage screen = screen(BLUE, menu(2, red, BLUE), menu(3, red, BLUE));
    assertThat(topLefts(find(menu(3, red, BLUE), screen))).containsExactly("20,50");
  }

  @Test
  void transparentArtworkIsFoundOnAnyGroundButItsOwnColour() {
    BufferedImage art = menu(3, Color.ORANGE, CLEAR);
    BufferedImage photo = photograph("camera.png").getSubimage(200, 300, 90, 90);
    BufferedImage busy = screen(BLACK, photo);
    pen(busy, BLACK).drawImage(art, 40, 40, null);
    assertOneAt(find(art, busy), 40, 40, 1);
    assertOneAt(find(art, screen(BLACK, blank(40, 32, Color.ORANGE), art)), 20, 50, 1);
    assertOneAt(find(art, screen(WHITE, menu(3, BLUE, CLEAR), art)), 20, 50, 1);
    assertThat(find(art, screen(Color.ORANGE, art)).found()).isFalse();
  }

  @Test
  void maskedPixelsDoNotCount() {
    BufferedImage mask = blank(120, 36, WHITE);
    pen(mask, BLACK).fillRect(69, 8, 13, 20);
    M screen = image(screen(WHITE, button("710432"), button("210482"), button("710462")));
    BiFunction<M, M, Finding> finder = finder(image(button("710482")), grey(mask), DEFAULTS);
    assertThat(topLefts(finder.apply(screen, null))).containsExactly("20,10", "20,98");
    BufferedImage lower = blank(180, 152, WHITE);
    pen(lower, BLACK).fillRect(0, 0, 180, 50);
    assertThat(topLefts(finder.apply(screen, grey(lower)))).containsExactly("20,98");
  }

  @Test
  void aPhotographedBoxIsFoundThoughPartlyHidden() {
    Finding finding = find(photograph("box.png"), photograph("box_in_scene.png"));
    assertOneAt(finding, 118, 161, 5);
    assertThat(finding.places().get(0).inliers()).hasSizeGreaterThan(40);
  }

  @Test
  void aPhotographMayBeDimButABadgeOnAnExactCopyMakesAnother() {
    BufferedImage photo = photograph("astronaut.png").getSubimage(150, 40, 140, 140);
    BufferedImage dim = screen(WHITE, photo);
    pen(dim, new Color(40, 20, 0, 110)).fillRect(0, 0, 200, 200);
    pen(dim, BLUE).fillRect(0, 0, 60, 200);
    assertOneAt(find(photo, dim), 20, 10, 1.5);
    BufferedImage badged = screen(WHITE, photo);
    pen(badged, BLUE).fillOval(130, 20, 16, 16);
    assertRefused(find(photo, badged), "a part of it differs");
  }

  @Test
  void aScannedFormMayBeFilledIn() {
    BufferedImage filled = Drawings.form();
    Drawings.write(pen(filled, BLUE), "2468", 140, 90, 1.2);
    assertOneAt(find(Drawings.form(), turned(filled, 300, 2)), 14.6, 15.2, 2);
  }

  @Test
  void turnedPlacesAreRefusedOnlyOnRequest() {
    BufferedImage photo = photograph("box.png").getSubimage(90, 40, 128, 128);
    assertOneAt(find(photo, turned(photo, 160, 180)), 143, 143, 2);
    assertRefused(find(photo, turned(photo, 160, 180), DEFAULTS.upright()), "turned");
    assertThat(find(photo, turned(photo, 160, 8), DEFAULTS.upright()).found()).isTrue();
  }

  @Test
  void aMirrorImageGetsNoOutlineThoughItsMiddleIsSymmetric() {
    BufferedImage box = photograph("box.png");
    BufferedImage middle = box.getSubimage(100, 40, 50, 130);
    BufferedImage object = blank(230, 130, BLACK);
    pen(object, BLACK).drawImage(box.getSubimage(160, 60, 130, 130), 100, 0, null);
    pen(object, BLACK).drawImage(middle, 0, 0, null);
    pen(object, BLACK).drawImage(Drawings.mirrored(middle), 50, 0, null);
    assertThat(find(object, turned(Drawings.mirrored(object), 300, 10)).places()).isEmpty();
  }

  @Test
  void greyDeepAndFourChannelImagesAreTaken() {
    BufferedImage icon = Drawings.play();
    BufferedImage screen = screen(WHITE, icon);
    for (M object : List.of(grey(icon), image(icon, 4, 0, 1), image(icon, 3, CV_16U, 257))) {
      for (M scene : List.of(grey(screen), image(screen, 4, CV_16U, 257))) {
        assertThat(topLefts(finder(object, empty(), DEFAULTS).apply(scene, empty())))
            .containsExactly("20,10");
      }
    }
  }

  @Test
  void oneFinderServesManyThreads() {
    BiFunction<M, M, Finding> finder = finder(image(button("710482")), null, DEFAULTS);
    M scene = image(turned(button("710482"), 150, 30));
    List<Finding> all =
        IntStream.range(0, 4).parallel().mapToObj(i -> finder.apply(scene, null)).toList();
    assertThat(all).containsOnly(finder.apply(scene, null)).allMatch(Finding::found);
  }

  @Test
  void tinyAndThinImagesHarmNothing() {
    Random random = new Random(1);
    int[][] sizes = {{1, 1}, {1, 40}, {40, 1}, {2, 2}, {3, 17}, {20, 20}};
    for (int[] size : Arrays.copyOfRange(sizes, 1, sizes.length)) {
      M object = noise(size, random);
      BiFunction<M, M, Finding> finder = finder(object, null, DEFAULTS);
      assertThat(topLefts(finder.apply(object, null)))
          .as(Arrays.toString(size))
          .containsExactly("0,0");
      for (int[] other : sizes) {
        assertThat(finder.apply(noise(other, random), null).places())
            .allMatch(place -> place.score() < 1);
      }
      assertThat(finder.apply(image(blank(50, 50, WHITE)), null).found()).isFalse();
    }
  }

  private M noise(int[] size, Random random) {
    byte[] values = new byte[3 * size[0] * size[1]];
    random.nextBytes(values);
    return image(size[0], size[1], 3, values, 0, 1);
  }

  @Test
  void badInputIsNamed() {
    M icon = image(Drawings.play());
    M small = grey(blank(3, 2, WHITE));
    assertThatThrownBy(() -> finder(empty(), null, DEFAULTS))
        .hasMessageContaining("object is empty");
    assertThatThrownBy(() -> finder(small, null, DEFAULTS)).hasMessageContaining("one colour");
    assertThatThrownBy(() -> finder(image(blank(9, 9, CLEAR)), null, DEFAULTS))
        .hasMessageContaining("transparent");
    assertThatThrownBy(() -> finder(icon, small, DEFAULTS))
        .hasMessageContaining("must be 32x32 CV_8U, but is 2x3");
    BiFunction<M, M, Finding> finder = finder(icon, null, DEFAULTS);
    assertThatThrownBy(() -> finder.apply(empty(), null)).hasMessageContaining("scene is empty");
    assertThatThrownBy(() -> finder.apply(icon, icon)).hasMessageContaining("mask of the scene");
    assertThatThrownBy(() -> finder.apply(image(Drawings.play(), 3, CV_32F, 1), null))
        .hasMessageContaining("CV_32FC3");
    assertThatThrownBy(() -> DEFAULTS.minScore(Double.NaN)).hasMessageContaining("from 0 to 1");
    assertThatThrownBy(() -> DEFAULTS.geometry(Geometry.FUNDAMENTAL))
        .hasMessageContaining("no corners");
  }
}
