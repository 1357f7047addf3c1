<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>org.loadstone</groupId><artifactId>parent</artifactId><version>0.1.0-SNAPSHOT</version><relativePath>../..</relativePath></parent>
  <artifactId>org.loadstone.workspace</artifactId>
  <packaging>eclipse-plugin</packaging>
  <properties>
    <!-- Caches carry this stamp, so that no build reads those of another. -->
    <build.stamp>${project.version} ${maven.build.timestamp}</build.stamp>
  </properties>
  <build>
    <resources>
      <resource><directory>stamp</directory><filtering>true</filtering></resource>
    </resources>
  </build>
</project>
