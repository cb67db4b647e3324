package org.tiepoint.compat.internal.find;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.find.Aligner.Aligned;
import org.tiepoint.compat.internal.find.Grade.Flaw;
import org.tiepoint.find.FeatureSource;
import org.tiepoint.find.FindOptions;
import org.tiepoint.find.Finding;
import org.tiepoint.match.Features;
import org.tiepoint.match.Matcher;
import org.tiepoint.verify.Verifier;

/** A prepared object, and the order in which a scene is searched for it. Safe from any thread. */
public final class FinderDelegate<M> {
  /** The text on a screen of more pixels has too many fine features to be worth them. */
  private static final int MOST_FINE_SCREEN_PIXELS = 1 << 20;

  /** A hand-held camera tilts an upright object by fewer degrees than these. */
  private static final double MOST_UPRIGHT_TURN = 20;

  /** Templates' proposals are graded until so many in a row have failed. */
  private static final int PATIENCE = 40;

  /** Under this correlation, what differs may have misled the pixels' alignment. */
  private static final double WELL_ALIGNED = 0.9;

  /** The features of one look of the object, and of its mirror image. */
  private record Look(FeatureSearch features, FeatureSearch mirrored) {}

  private final Vision<M> vision;
  private final FindOptions options;
  private final @Nullable FeatureSource<M> source;
  private final Subject subject;
  private final Referee referee;
  private final List<TemplateSearch> templates = new ArrayList<>();
  private final List<Look> looks = new ArrayList<>();

  /**
   * @param source null for SIFT
   */
  public FinderDelegate(
      Vision<M> vision,
      M image,
      @Nullable M mask,
      FindOptions options,
      @Nullable FeatureSource<M> source) {
    this.vision = vision;
    this.options = requireNonNull(options, "options");
    this.source = source;
    subject = Subject.of(new PictureReader<>(vision).object(image, mask));
    referee = new Referee(subject.picture(), subject.channel());
    subject.templates().forEach(template -> templates.add(new TemplateSearch(vision, template)));
    subject.looks().forEach(luma -> looks.add(look(luma, subject.picture().mask())));
  }

  private Look look(Raster luma, @Nullable Raster mask) {
    Verifier verifier =
        options.verifier().orElseGet(() -> Verifier.of(Matcher.create(), vision.estimator()));
    return new Look(
        new FeatureSearch(
            fine -> detect(luma, mask, fine), subject.part(), verifier, options.geometry()),
        new FeatureSearch(
            fine -> detect(luma.mirrored(), mask == null ? null : mask.mirrored(), fine),
            subject.part(),
            verifier,
            options.geometry()));
  }

  private Features detect(Raster image, @Nullable Raster mask, boolean fine) {
    return source == null
        ? SiftDetection.detect(vision, image, mask, fine)
        : vision.detect(source, image, mask, fine);
  }

  public Finding find(M image, @Nullable M mask) {
    Sight scene =
        Sight.of(vision, new PictureReader<>(vision).scene(image, mask), subject.channel());
    Standings standings = new Standings(subject, options.minScore());
    Neighbourhoods lookAlikes = gradeTemplates(scene, standings);
    // Features cost more than all else, and a screen that shows a label upright turns no other.
    if (!(scene.isScreen() && referee.isLabel(scene) && standings.hasCopy())) {
      gradeFeatures(scene, standings, lookAlikes);
    }
    return standings.finding();
  }

  /** Returns the places that failed although most of them agrees. */
  private Neighbourhoods gradeTemplates(Sight scene, Standings standings) {
    Neighbourhoods lookAlikes = new Neighbourhoods(subject.part().width(), subject.part().height());
    List<Aligned> peaks = new ArrayList<>();
    templates.forEach(search -> peaks.addAll(search.propose(scene)));
    peaks.sort(TemplateSearch.BEST_FIRST);
    for (int i = 0, failures = 0; i < peaks.size() && failures < PATIENCE; i++) {
      Proposal proposal = new Proposal(peaks.get(i).warp(), List.of());
      if (!standings.has(proposal.warp())) {
        // A template's peak is too little evidence for the looser standard.
        Grade grade = referee.grade(proposal.warp(), scene, /* mayBePhotographed= */ false);
        boolean passed = standings.add(proposal, grade);
        boolean alike = grade.flaw() != Flaw.UNLIKE;
        if (!passed && alike) {
          lookAlikes.add(proposal.warp());
        }
        // Look-alikes may be many, and may all come first.
        failures = passed || alike ? 0 : failures + 1;
      }
    }
    return lookAlikes;
  }

  private void gradeFeatures(Sight scene, Standings standings, Neighbourhoods lookAlikes) {
    Picture picture = scene.picture();
    boolean fine =
        Math.min(subject.width(), subject.height()) < Subject.SMALL_SIDE
            && !(scene.isScreen() && picture.luma().area() > MOST_FINE_SCREEN_PIXELS);
    if (looks.stream().noneMatch(look -> look.features.hasEnough(fine))) {
      return;
    }
    Features features = detect(picture.luma(), picture.mask(), fine);
    boolean label = referee.isLabel(scene);
    for (Look look : looks) {
      List<Proposal> mirrored = null;
      for (Proposal rough : look.features.propose(features, fine, label)) {
        Proposal proposal = aligned(rough, scene);
        // A loose fit to a look-alike on a screen must not pass for a photograph.
        boolean suspect = label && scene.isScreen() && lookAlikes.rival(rough.warp()) != null;
        Grade grade = referee.grade(proposal.warp(), scene, /* mayBePhotographed= */ !suspect);
        if (grade.score() >= options.minScore()) {
          mirrored = mirrored == null ? look.mirrored.propose(features, fine, label) : mirrored;
          grade = unlessRefused(grade, proposal, mirrored);
        }
        standings.add(proposal, grade);
      }
    }
  }

  /** Pixels place an upright object better than keypoints do. */
  private Proposal aligned(Proposal rough, Sight scene) {
    if (!rough.warp().isUpright()) {
      return rough;
    }
    Aligned fine =
        templates.stream()
            .map(search -> search.refine(rough.warp(), scene.pyramid()))
            .min(TemplateSearch.BEST_FIRST)
            .get();
    return fine.correlation() > WELL_ALIGNED ? new Proposal(fine.warp(), rough.inliers()) : rough;
  }

  /** The symmetric parts of a mirror image agree with the object, but give a false outline. */
  private Grade unlessRefused(Grade grade, Proposal proposal, List<Proposal> mirrored) {
    Box part = subject.part();
    if (mirrored.stream().anyMatch(rival -> rival.outdoes(proposal, part))) {
      return new Grade(grade.score(), Flaw.MIRRORED);
    }
    double turn = proposal.warp().turn(part.width() / 2.0, part.height() / 2.0);
    return options.isUpright() && turn > MOST_UPRIGHT_TURN
        ? new Grade(grade.score(), Flaw.TURNED)
        : grade;
  }
}
