<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>org.loadstone</groupId><artifactId>parent</artifactId><version>0.1.0-SNAPSHOT</version><relativePath>../..</relativePath></parent>
  <artifactId>org.loadstone.ui.tests</artifactId>
  <packaging>eclipse-test-plugin</packaging>
  <build>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>target-platform-configuration</artifactId>
        <configuration>
          <dependency-resolution><extraRequirements>
            <requirement><type>eclipse-feature</type><id>org.loadstone.feature</id><versionRange>0.0.0</versionRange></requirement>
          </extraRequirements></dependency-resolution>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-surefire-plugin</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <useUIHarness>true</useUIHarness>
          <!-- Tests act from outside, as a user does, so that they can answer modal dialogs. -->
          <useUIThread>false</useUIThread>
          <product>org.loadstone.ui.product</product>
          <application>org.loadstone.ui.application</application>
          <argLine>-XX:TieredStopAtLevel=1 -Duser.home=${project.build.directory}/work/home</argLine>
          <forkedProcessTimeoutInSeconds>600</forkedProcessTimeoutInSeconds>
          <trimStackTrace>false</trimStackTrace>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
