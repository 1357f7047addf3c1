<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>org.loadstone</groupId><artifactId>parent</artifactId><version>0.1.0-SNAPSHOT</version><relativePath>../..</relativePath></parent>
  <artifactId>org.loadstone.product</artifactId>
  <packaging>eclipse-repository</packaging>
  <build>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-p2-repository-plugin</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <repositoryName>Loadstone</repositoryName>
          <!-- target/repository is the p2 repository. Zipping it too would slow every build. -->
          <skipArchive>true</skipArchive>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-p2-director-plugin</artifactId>
        <version>${tycho.version}</version>
        <executions><execution><goals><goal>materialize-products</goal></goals></execution></executions>
      </plugin>
    </plugins>
  </build>
</project>
