<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>org.loadstone</groupId><artifactId>parent</artifactId><version>0.1.0-SNAPSHOT</version><relativePath>../..</relativePath></parent>
  <artifactId>org.loadstone.cli</artifactId>
  <packaging>eclipse-plugin</packaging>
  <build>
    <plugins>
      <!-- The jars that releng/tools/AssembleCli.java puts on the command line's class path. -->
      <plugin>
        <groupId>org.apache.maven.plugins</groupId>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions><execution><phase>package</phase><goals><goal>build-classpath</goal></goals></execution></executions>
        <configuration>
          <excludeTransitive>true</excludeTransitive>
          <outputFile>${project.build.directory}/classpath.txt</outputFile>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
