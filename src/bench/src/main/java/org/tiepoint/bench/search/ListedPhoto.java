package org.tiepoint.bench.search;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tiepoint.match.Features;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;

/**
 * The features of a photograph.
 *
 * @param role whether it is stored or absent, or else the kind of query that it is
 * @param scene the same for the copies and the other views of a photograph
 */
record ListedPhoto(String role, String scene, Features features) {
  static final String STORED = "stored";
  static final String COPY = "copy";
  static final String ABSENT = "absent";

  boolean isStored() {
    return role.equals(STORED) || role.equals(COPY);
  }

  int rows() {
    return features.descriptors().rows();
  }

  static Matcher index(List<ListedPhoto> photos) {
    Matcher matcher = Matcher.create();
    matcher.addAll(photos.stream().map(ListedPhoto::features).toList());
    matcher.train();
    return matcher;
  }

  static void save(List<ListedPhoto> photos, Path file) {
    Matcher matcher = Matcher.create("exact");
    photos.forEach(photo -> matcher.add(photo.features.named(photo.role + " " + photo.scene)));
    Model.saveModel(matcher, file);
  }

  static List<ListedPhoto> load(Path file) {
    Matcher matcher = Model.loadModel(file);
    List<ListedPhoto> photos = new ArrayList<>();
    for (int image = 0; image < matcher.imageCount(); image++) {
      Features features = matcher.image(image).orElseThrow();
      String[] words = features.name().orElseThrow().split(" ", 2);
      photos.add(new ListedPhoto(words[0], words[1], features));
    }
    return photos;
  }
}
