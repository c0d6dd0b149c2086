<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.arrowsmith</groupId>
    <artifactId>arrowsmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>arrowsmith-benchmarks</artifactId>
  <description>JMH benchmarks beside Arrow Java, pyarrow and DuckDB's JDBC driver.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <jmh.version>1.37</jmh.version>
    <!-- JMH generates its harness without a marker, and sets state up after construction. -->
    <errorprone.main.flags>-XepExcludedPaths:.*/jmh_generated/.* -XepOpt:NullAway:CustomInitializerAnnotations=org.openjdk.jmh.annotations.Setup -XepOpt:NullAway:ExcludedFieldAnnotations=org.openjdk.jmh.annotations.Param</errorprone.main.flags>
    <!-- A regular expression that picks the benchmarks to run. Only a run of all of them rewrites the docs. -->
    <benchmarks>.*</benchmarks>
    <benchmarks.forks>3</benchmarks.forks>
    <benchmarks.warmups>6</benchmarks.warmups>
    <benchmarks.iterations>6</benchmarks.iterations>
    <benchmarks.millis>500</benchmarks.millis>
    <arrowsmith.peers/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.arrowsmith</groupId>
      <artifactId>arrowsmith-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.arrowsmith</groupId>
      <artifactId>arrowsmith-processor</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.arrowsmith</groupId>
      <artifactId>arrowsmith-adbc</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>${duckdb.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-c-data</artifactId>
      <version>${arrow.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-memory-netty</artifactId>
      <version>${arrow.version}</version>
      <scope>runtime</scope>
    </dependency>
    <!-- Without it, -Xlint warns wherever code names Arrow Java's RootAllocator. -->
    <dependency>
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.52.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.arrowsmith</groupId>
              <artifactId>arrowsmith-processor</artifactId>
              <version>${project.version}</version>
            </path>
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>benchmarks</id>
      <properties>
        <!-- Without a toolchain, exec would run the java on the PATH, which may be older than JAVA_HOME's. -->
        <toolchain.jdk.mode>Never</toolchain.jdk.mode>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>java</executable>
                  <arguments>
                    <argument>-Darrowsmith.peers=${arrowsmith.peers}</argument>
                    <argument>-Dbenchmarks.forks=${benchmarks.forks}</argument>
                    <argument>-Dbenchmarks.warmups=${benchmarks.warmups}</argument>
                    <argument>-Dbenchmarks.iterations=${benchmarks.iterations}</argument>
                    <argument>-Dbenchmarks.millis=${benchmarks.millis}</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>dev.arrowsmith.benchmarks.report.Report</argument>
                    <argument>${project.basedir}/../docs</argument>
                    <argument>${benchmarks}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
