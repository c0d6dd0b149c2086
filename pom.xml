<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.arrowsmith</groupId>
  <artifactId>arrowsmith-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Arrowsmith</name>
  <description>Java records to and from any Apache Arrow system in the same process.</description>

  <modules>
    <module>src-gen-templates</module>
    <module>processor</module>
    <module>runtime</module>
    <module>adapters/adbc</module>
    <module>adapters/ipc</module>
    <module>adapters/arrow-java</module>
    <module>examples</module>
    <module>examples/orders</module>
    <module>tests</module>
    <module>benchmarks</module>
  </modules>

  <properties>
    <maven.compiler.release>22</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>

    <arrow.version>19.0.0</arrow.version>
    <duckdb.version>2.0.0.1</duckdb.version>
    <lombok.version>1.18.48</lombok.version>
    <spark.version>4.3.0</spark.version>
    <zstd.version>1.5.7-9</zstd.version>

    <!-- A module that users do not depend on sets this, and gets no sources or Javadoc jar either. -->
    <maven.install.skip>false</maven.install.skip>

    <!-- Tests tagged "peers" need the programs that the profile of that name describes. -->
    <test.excluded.tags>peers,slow</test.excluded.tags>
    <!-- Extra flags for a module's test JVM. -->
    <test.jvm.flags/>
    <!-- Extra flags for Error Prone on a module's main sources. -->
    <errorprone.main.flags/>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.arrowsmith</groupId>
        <artifactId>arrowsmith-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.arrowsmith</groupId>
        <artifactId>arrowsmith-runtime</artifactId>
        <version>${project.version}</version>
        <type>test-jar</type>
        <scope>test</scope>
      </dependency>
      <!-- A processor path does not order the reactor, so its users also depend on the processor. -->
      <dependency>
        <groupId>dev.arrowsmith</groupId>
        <artifactId>arrowsmith-processor</artifactId>
        <version>${project.version}</version>
        <scope>provided</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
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
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <compilerArgs>
              <arg>-Xlint:all,-processing,-restricted</arg>
            </compilerArgs>
          </configuration>
          <executions>
            <execution>
              <id>default-testCompile</id>
              <configuration>
                <useModulePath>false</useModulePath>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <useModulePath>false</useModulePath>
            <argLine>--enable-native-access=ALL-UNNAMED ${test.jvm.flags}</argLine>
            <excludedGroups>${test.excluded.tags}</excludedGroups>
            <systemPropertyVariables>
              <!-- Finds the extension that fails a test which leaves native memory live. -->
              <junit.jupiter.extensions.autodetection.enabled>true</junit.jupiter.extensions.autodetection.enabled>
            </systemPropertyVariables>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <archive>
              <addMavenDescriptor>false</addMavenDescriptor>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
              <removeUnusedImports/>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-toolchains-plugin</artifactId>
        <version>3.3.0</version>
        <executions>
          <execution>
            <!-- The plugin has no setting for its error text, but Maven prints the id with it. -->
            <id>needs JDK 22 or newer: install one, such as Temurin 25, and set JAVA_HOME if it is not found</id>
            <goals>
              <goal>select-jdk-toolchain</goal>
            </goals>
            <configuration>
              <version>[22,)</version>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Both jars wait for "verify", which keeps "package" quick. -->
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <version>3.4.0</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>jar-no-fork</goal>
            </goals>
            <configuration>
              <skipSource>${maven.install.skip}</skipSource>
              <archive>
                <addMavenDescriptor>false</addMavenDescriptor>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.12.0</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <skip>${maven.install.skip}</skip>
              <!-- In module mode the plugin reads descriptors with Maven's own JDK, which may be too old for them.
                   So it gets the public sources alone, and finds the internal classes in the module's jar. -->
              <legacyMode>true</legacyMode>
              <disableSourcepathUsage>true</disableSourcepathUsage>
              <sourceFileExcludes>
                <exclude>module-info.java</exclude>
              </sourceFileExcludes>
              <excludePackageNames>dev.arrowsmith.internal:dev.arrowsmith.internal.*</excludePackageNames>
              <additionalDependencies>
                <additionalDependency>
                  <groupId>${project.groupId}</groupId>
                  <artifactId>${project.artifactId}</artifactId>
                  <version>${project.version}</version>
                </additionalDependency>
              </additionalDependencies>
              <doclint>all,-missing</doclint>
              <locale>en</locale>
              <quiet>true</quiet>
              <detectOfflineLinks>false</detectOfflineLinks>
              <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- mvn -q -Pquickstart -pl examples -am -->
    <profile>
      <id>quickstart</id>
      <properties>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <defaultGoal>package</defaultGoal>
        <plugins>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <configuration>
              <!-- The runtime's test-jar must resolve, although no test is compiled. -->
              <skip>false</skip>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- The jar plugin ignores the toolchain, and an older JDK's jar tool cannot read our module descriptors. -->
    <profile>
      <id>module-on-older-maven-jdk</id>
      <activation>
        <jdk>(,22)</jdk>
        <file>
          <exists>${basedir}/src/main/java/module-info.java</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <configuration>
              <excludes>
                <exclude>module-info.class</exclude>
              </excludes>
            </configuration>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>add-module-descriptor</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>jar</executable>
                  <workingDirectory>${project.build.outputDirectory}</workingDirectory>
                  <arguments>
                    <argument>--update</argument>
                    <argument>--date=${project.build.outputTimestamp}</argument>
                    <argument>--file=${project.build.directory}/${project.build.finalName}.jar</argument>
                    <argument>module-info.class</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Adds the Spark adapter and its example, whose dependencies are large. -->
    <profile>
      <id>spark</id>
      <modules>
        <module>adapters/spark</module>
        <module>examples/spark</module>
      </modules>
    </profile>
    <!-- Adds the tests against Python and the ADBC drivers in the conda prefix that -Darrowsmith.peers names. -->
    <profile>
      <id>peers</id>
      <properties>
        <test.excluded.tags>slow</test.excluded.tags>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <environmentVariables>
                <!-- A process has one C++ library. The system's, which DuckDB would load, can be too old for pyarrow. -->
                <LD_PRELOAD>${arrowsmith.peers}/lib/libstdc++.so.6</LD_PRELOAD>
              </environmentVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Spotless, Error Prone and -Xlint on all code, NullAway on main sources. Maven must run on JDK 22+. -->
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <fork>true</fork>
              <compilerArgs combine.children="append">
                <arg>-Werror</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-J-XX:TieredStopAtLevel=1</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
                <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
                <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.54.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.arrowsmith -XepOpt:NullAway:JSpecifyMode=true ${errorprone.main.flags}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <!-- Records with array components are part of the product. -->
                    <arg>-Xplugin:ErrorProne -Xep:NullAway:OFF -Xep:ArrayRecordComponent:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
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
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
