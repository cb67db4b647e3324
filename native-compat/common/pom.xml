<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.tiepoint</groupId>
    <artifactId>tiepoint-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>tiepoint-common</artifactId>
  <name>Tiepoint adapter logic</name>
  <description>What the OpenCV adapters share: the matcher contract and OpenCV's settings files.</description>

  <properties>
    <module.name>org.tiepoint.common</module.name>
    <animal.sniffer.skip>false</animal.sniffer.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.tiepoint</groupId>
      <artifactId>tiepoint-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Registers no service, and is nothing that a host pins or looks for. Version 2 is built for
         Java 8, which suits Android. -->
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
      <version>2.10</version>
    </dependency>
    <dependency>
      <groupId>org.openpnp</groupId>
      <artifactId>opencv</artifactId>
      <version>${openpnp.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
