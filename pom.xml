<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.tiepoint</groupId>
  <artifactId>tiepoint-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <name>Tiepoint</name>
  <description>A fast, pure-Java drop-in for OpenCV's DescriptorMatcher.</description>
  <url>${tiepoint.url}</url>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>
  <developers>
    <developer>
      <name>The Tiepoint maintainers</name>
    </developer>
  </developers>
  <scm>
    <url>${tiepoint.url}</url>
    <connection>scm:git:${tiepoint.url}.git</connection>
  </scm>

  <modules>
    <module>src/core</module>
    <module>native-compat/common</module>
    <module>native-compat/opencv</module>
    <module>native-compat/javacpp</module>
    <module>src/cli</module>
    <module>src/spark</module>
    <module>src/bench</module>
    <module>samples/opencv</module>
    <module>samples/javacpp</module>
  </modules>

  <properties>
    <!-- The project has no public home yet. Set this before publishing. -->
    <tiepoint.url>https://example.org/tiepoint</tiepoint.url>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-12-26T00:00:00Z</project.build.outputTimestamp>
    <maven.compiler.release>17</maven.compiler.release>
    <openpnp.version>4.9.0-0</openpnp.version>
    <bytedeco.opencv.version>4.14.0-1.5.14</bytedeco.opencv.version>
    <bytedeco.openblas.version>0.3.34-1.5.14</bytedeco.openblas.version>
    <javacpp.version>1.5.14</javacpp.version>
    <spark.version>4.0.4</spark.version>
    <scala.version>2.13</scala.version>
    <!-- Only the natives of the platform in use are downloaded; the profiles below detect it. -->
    <javacpp.platform>linux-x86_64</javacpp.platform>
    <tiepoint.root>${maven.multiModuleProjectDirectory}</tiepoint.root>
    <argLine>-Xmx2g -XX:+UseSerialGC</argLine>
    <!-- Set to false to list every warning rather than stop at the first class that has one. -->
    <lint.strict>true</lint.strict>
    <!-- The modules that must fit Android set this to false. -->
    <animal.sniffer.skip>true</animal.sniffer.skip>
    <!-- Primitive arrays in records and enum-indexed tables are the point of flat data structures. -->
    <lint.errorprone>-Xplugin:ErrorProne -Xep:ArrayRecordComponent:OFF -Xep:EnumOrdinal:OFF</lint.errorprone>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.4</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <compilerArgs>
              <!-- Linking a dynamic concatenation costs a short program tens of milliseconds. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <systemPropertyVariables>
              <tiepoint.root>${tiepoint.root}</tiepoint.root>
              <java.awt.headless>true</java.awt.headless>
              <jqwik.database>${project.build.directory}/jqwik-database</jqwik.database>
              <jqwik.reporting.onlyFailures>true</jqwik.reporting.onlyFailures>
            </systemPropertyVariables>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
          <configuration>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
              <manifestEntries>
                <Automatic-Module-Name>${module.name}</Automatic-Module-Name>
              </manifestEntries>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>build-helper-maven-plugin</artifactId>
          <version>3.6.1</version>
          <executions>
            <!-- One contract suite runs against both adapters. -->
            <execution>
              <goals>
                <goal>add-test-source</goal>
              </goals>
              <configuration>
                <sources>
                  <source>../common/src/contract/java</source>
                </sources>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <java>
              <includes>
                <include>src/*/java/**/*.java</include>
              </includes>
              <googleJavaFormat>
                <version>1.28.0</version>
                <reflowLongStrings>true</reflowLongStrings>
              </googleJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- Formatter, linter and null checker, on JDK 17. A user's build never needs them. -->
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <!-- Allows only calls that Android 8 has, or that its build tools desugar unasked. -->
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>animal-sniffer-maven-plugin</artifactId>
            <version>1.24</version>
            <configuration>
              <signature>
                <groupId>com.toasttab.android</groupId>
                <artifactId>gummy-bears-api-26</artifactId>
                <version>0.12.0</version>
              </signature>
              <ignores>
                <!-- Records are desugared, and the vector kernels never load there. -->
                <ignore>java.lang.Record</ignore>
                <ignore>jdk.incubator.vector.*</ignore>
              </ignores>
              <annotations>
                <annotation>org.tiepoint.kernel.internal.simd.NotOnAndroid</annotation>
              </annotations>
            </configuration>
            <executions>
              <execution>
                <phase>process-classes</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>${lint.strict}</failOnWarning>
              <showWarnings>true</showWarnings>
              <compilerArgs combine.children="append">
                <arg>-Xlint:all,-processing,-path,-classfile</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>${lint.errorprone} -XepOpt:NullAway:OnlyNullMarked=true -XepOpt:NullAway:JSpecifyMode=true -Xep:NullAway:ERROR</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.12.10</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.self="override">
                    <arg>-Xlint:all,-processing,-path,-classfile</arg>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${lint.errorprone} -XepOpt:NullAway:OnlyNullMarked=true -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Tests tagged "slow" run when picked with -Dtest, or under -Pall-tests as in .ci/run. -->
    <profile>
      <id>quick-tests</id>
      <activation>
        <property>
          <name>!test</name>
        </property>
      </activation>
      <properties>
        <excludedGroups>slow</excludedGroups>
      </properties>
    </profile>

    <profile>
      <id>all-tests</id>
      <properties>
        <excludedGroups/>
      </properties>
    </profile>

    <!-- Leaves the classes of an earlier build alone, so that several runs can test them at once. -->
    <profile>
      <id>compiled</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-resources-plugin</artifactId>
            <configuration>
              <skip>true</skip>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <skipMain>true</skipMain>
              <skip>true</skip>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Benchmarks with large dependencies of their own. src/bench/run builds them when asked. -->
    <profile>
      <id>all-benchmarks</id>
      <modules>
        <module>src/bench/javacpp</module>
        <module>src/bench/spark</module>
      </modules>
    </profile>

    <!-- A descriptor is added to the finished jar. javac could not compile the org.opencv adapter's,
         which names two modules that hold the same packages. .ci/check-install runs them all. -->
    <profile>
      <id>module</id>
      <activation>
        <file>
          <exists>src/main/module/module-info.java</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.moditect</groupId>
            <artifactId>moditect-maven-plugin</artifactId>
            <version>1.2.2.Final</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>add-module-info</goal>
                </goals>
                <configuration>
                  <module>
                    <moduleInfoFile>src/main/module/module-info.java</moduleInfoFile>
                  </module>
                  <jvmVersion>base</jvmVersion>
                  <overwriteExistingFiles>true</overwriteExistingFiles>
                  <failOnWarning>false</failOnWarning>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- The extra jars that Maven Central asks for. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.11.3</version>
            <configuration>
              <doclint>all,-missing</doclint>
              <quiet>true</quiet>
              <skip>${maven.install.skip}</skip>
              <!-- As a module, the sources could not leave out the class that needs the incubator. -->
              <legacyMode>true</legacyMode>
              <detectOfflineLinks>false</detectOfflineLinks>
              <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
              <sourceFileExcludes>
                <exclude>**/VectorKernels.java</exclude>
              </sourceFileExcludes>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <id>linux-arm64</id>
      <activation>
        <os>
          <name>Linux</name>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <javacpp.platform>linux-arm64</javacpp.platform>
      </properties>
    </profile>

    <profile>
      <id>macosx-x86_64</id>
      <activation>
        <os>
          <family>mac</family>
          <arch>x86_64</arch>
        </os>
      </activation>
      <properties>
        <javacpp.platform>macosx-x86_64</javacpp.platform>
      </properties>
    </profile>

    <profile>
      <id>macosx-arm64</id>
      <activation>
        <os>
          <family>mac</family>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <javacpp.platform>macosx-arm64</javacpp.platform>
      </properties>
    </profile>

    <profile>
      <id>windows-x86_64</id>
      <activation>
        <os>
          <family>windows</family>
          <arch>amd64</arch>
        </os>
      </activation>
      <properties>
        <javacpp.platform>windows-x86_64</javacpp.platform>
      </properties>
    </profile>
  </profiles>
</project>
