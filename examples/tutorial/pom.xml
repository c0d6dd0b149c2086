<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>tutorial</artifactId>
  <version>1.0</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <arrowsmith.version>0.1.0-SNAPSHOT</arrowsmith.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.arrowsmith</groupId>
      <artifactId>arrowsmith-parquet</artifactId>
      <version>${arrowsmith.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.arrowsmith</groupId>
      <artifactId>arrowsmith-adbc</artifactId>
      <version>${arrowsmith.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Generates the code for each annotated record. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <release>22</release>
          <annotationProcessorPaths>
            <path>
              <groupId>dev.arrowsmith</groupId>
              <artifactId>arrowsmith-processor</artifactId>
              <version>${arrowsmith.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <!-- Runs the class that -Dmain names, with the one JVM flag that Arrowsmith needs. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <commandlineArgs>--enable-native-access=ALL-UNNAMED -cp %classpath com.example.${main}</commandlineArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
