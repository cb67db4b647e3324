<?xml version="1.0" encoding="UTF-8"?>
<!-- Only so that one run of Maven builds them all. They inherit nothing. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>outside</groupId>
  <artifactId>users</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <modules>
    <module>opencv</module>
    <module>javacpp</module>
    <module>spring</module>
  </modules>
</project>
