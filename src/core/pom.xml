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

  <artifactId>tiepoint-core</artifactId>
  <name>Tiepoint core</name>
  <description>Descriptor matching in pure Java, with no OpenCV and no native code.</description>

  <properties>
    <module.name>org.tiepoint.core</module.name>
    <animal.sniffer.skip>false</animal.sniffer.skip>
    <!-- Small, so that a test fails if a damaged model or an oversized request gets to allocate. -->
    <argLine>-Xmx512m -XX:+UseSerialGC</argLine>
    <vector.args>${argLine} --add-modules jdk.incubator.vector -Dexpect.vector=true</vector.args>
    <vector.tests>**/KernelsTest.java,**/KernelSetsAgreeTest.java,**/DirectTileTest.java,**/ModelFixturesTest.java</vector.tests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
      <version>8.5.18</version>
    </dependency>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-optim</artifactId>
      <version>4.0.3</version>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <excludes>
                <exclude>**/VectorKernels.java</exclude>
              </excludes>
            </configuration>
          </execution>
          <!-- Apart, so that nothing else can depend on the incubator module. JDK 17 cannot silence
               its notice about that module, so .ci/run checks this step's log for other warnings. -->
          <execution>
            <id>vector-kernels</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <includes>
                <include>**/VectorKernels.java</include>
              </includes>
              <!-- A newer javac hides the module's internals under "release". -->
              <release combine.self="override"/>
              <source>17</source>
              <target>17</target>
              <failOnWarning>false</failOnWarning>
              <useIncrementalCompilation>false</useIncrementalCompilation>
              <compilerArgs combine.children="append">
                <arg>--add-modules=jdk.incubator.vector</arg>
                <arg>-Xlint:-options</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Kernels are chosen once per JVM, so each set gets its own. A processor that lacks a width
         runs its widest instead. Tests picked with -Dtest run once. -->
    <profile>
      <id>kernel-sets</id>
      <activation>
        <property>
          <name>!test</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>vector-512</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>${vector.tests}</includes>
                  <argLine>${vector.args} -Dtiepoint.kernels=vector -XX:MaxVectorSize=64</argLine>
                  <reportNameSuffix>vector-512</reportNameSuffix>
                </configuration>
              </execution>
              <execution>
                <id>vector-warming</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <!-- What users of the flag get. The planner chooses differently here. -->
                  <includes>**/KernelsTest.java,**/ModelFixturesTest.java,**/PlannerTest.java,**/RatioSearchTest.java</includes>
                  <argLine>${vector.args}</argLine>
                  <reportNameSuffix>vector-warming</reportNameSuffix>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- The vector kernels as processors with narrower registers run them. -->
    <profile>
      <id>all-tests</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>vector-128</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>${vector.tests}</includes>
                  <argLine>${vector.args} -Dtiepoint.kernels=vector -XX:MaxVectorSize=16</argLine>
                  <reportNameSuffix>vector-128</reportNameSuffix>
                </configuration>
              </execution>
              <execution>
                <id>vector-256</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>${vector.tests}</includes>
                  <argLine>${vector.args} -Dtiepoint.kernels=vector -XX:MaxVectorSize=32</argLine>
                  <reportNameSuffix>vector-256</reportNameSuffix>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
