<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension-point id="editorPages" name="Pages of the Object Editor" schema="schema/editorPages.exsd"/>

  <extension id="application" point="org.eclipse.core.runtime.applications">
    <application><run class="org.loadstone.ui.internal.app.Application"/></application>
  </extension>
  <extension id="product" point="org.eclipse.core.runtime.products">
    <product application="org.loadstone.ui.application" name="Loadstone">
      <property name="appName" value="Loadstone"/>
      <property name="windowImages" value="icons/product.svg,icons/logo.svg"/>
      <property name="preferenceCustomization" value="preferences.ini"/>
      <property name="cssTheme" value="org.eclipse.e4.ui.css.theme.e4_default"/>
      <property name="applicationCSSResources" value="platform:/plugin/org.eclipse.ui.themes/images/"/>
    </product>
  </extension>
  <extension point="org.eclipse.ui.services">
    <serviceFactory factoryClass="org.loadstone.ui.internal.session.SessionFactory">
      <service serviceClass="org.loadstone.ui.WorkspaceSession"/>
    </serviceFactory>
  </extension>

  <!-- The compare editor depends on the IDE's bundles. This hides all else that they contribute. -->
  <extension point="org.eclipse.ui.activities">
    <activity id="org.loadstone.ui.ide" name="IDE">
      <enabledWhen><with variable="activePartId"><equals value="never"/></with></enabledWhen>
    </activity>
    <activityPatternBinding activityId="org.loadstone.ui.ide"
        pattern="org\.eclipse\.(compare|ui\.(ide|editors|navigator|views|genericeditor))[^/]*/(?!.*\.(CompareEditor|ProgressView)$).*"/>
    <activityPatternBinding activityId="org.loadstone.ui.ide"
        pattern="org\.eclipse\.ui[^/]*/.*\.(MinimapView|actionSet\.presentation|window\.preferences|file\.properties|window\.newWindow|window\.newEditor|newWizard|file\.(import|export|restartWorkbench))"/>
  </extension>

  <extension point="org.eclipse.ui.perspectives">
    <perspective id="org.loadstone.ui.design" name="Design" icon="icons/subject-area.svg"
        class="org.loadstone.ui.internal.app.DesignPerspective"/>
  </extension>
  <!-- The compare editor would bring these into the toolbar. -->
  <extension point="org.eclipse.ui.perspectiveExtensions">
    <perspectiveExtension targetID="*">
      <hiddenToolBarItem id="org.eclipse.ui.edit.text.toggleBlockSelectionMode"/>
      <hiddenToolBarItem id="org.eclipse.ui.edit.text.toggleShowSelectedElementOnly"/>
      <hiddenToolBarItem id="org.eclipse.ui.edit.text.toggleShowWhitespaceCharacters"/>
      <hiddenToolBarItem id="org.eclipse.ui.edit.text.toggleWordWrap"/>
    </perspectiveExtension>
  </extension>
  <extension point="org.eclipse.ui.views">
    <category id="org.loadstone.ui.views" name="Loadstone"/>
    <view id="org.loadstone.ui.navigator" name="Repository" icon="icons/container.svg" category="org.loadstone.ui.views"
        class="org.loadstone.ui.internal.navigator.Navigator"/>
    <view id="org.loadstone.ui.problems" name="Problems" icon="icons/problems.svg" category="org.loadstone.ui.views"
        class="org.loadstone.ui.internal.problems.ProblemsView"/>
  </extension>
  <extension point="org.eclipse.ui.editors">
    <editor id="org.loadstone.ui.objectEditor" name="Object Editor" icon="icons/table.svg"
        class="org.loadstone.ui.editor.ObjectEditor"/>
    <editor id="org.loadstone.ui.welcome" name="Welcome" icon="icons/product.svg"
        class="org.loadstone.ui.internal.app.WelcomePage"/>
  </extension>

  <extension point="org.eclipse.core.expressions.propertyTesters">
    <propertyTester id="org.loadstone.ui.sessionTester" namespace="org.loadstone.ui" properties="workspaceOpen"
        type="java.lang.Object" class="org.loadstone.ui.internal.session.SessionTester"/>
    <propertyTester id="org.loadstone.ui.kindTester" namespace="org.loadstone.ui" properties="kind,ownership"
        type="org.loadstone.model.design.ObjectRef" class="org.loadstone.ui.internal.session.SessionTester"/>
  </extension>
  <extension point="org.eclipse.core.expressions.definitions">
    <definition id="org.loadstone.ui.workspaceOpen">
      <test property="org.loadstone.ui.workspaceOpen" forcePluginActivation="true"/>
    </definition>
  </extension>

  <extension point="org.eclipse.ui.commands">
    <category id="org.loadstone.ui.commands" name="Loadstone"/>
    <command id="org.loadstone.ui.openSample" categoryId="org.loadstone.ui.commands" name="Open the Sample"
        description="A small retail warehouse, ready to deploy and run"/>
    <command id="org.loadstone.ui.newWorkspace" categoryId="org.loadstone.ui.commands" name="New Workspace"
        description="Start an empty design in a folder">
      <commandParameter id="path" name="Path" optional="true"/>
    </command>
    <command id="org.loadstone.ui.openWorkspace" categoryId="org.loadstone.ui.commands" name="Open Workspace"
        description="Carry on with an existing design">
      <commandParameter id="path" name="Path" optional="true"/>
    </command>
    <command id="org.loadstone.ui.sharedWorkspace" categoryId="org.loadstone.ui.commands" name="Shared Workspace"
        description="Create or join a team's repository in PostgreSQL"/>
    <command id="org.loadstone.ui.moveRepository" categoryId="org.loadstone.ui.commands" name="Move Repository"
        description="Move it with its history, to PostgreSQL or back"/>
    <command id="org.loadstone.ui.backUp" categoryId="org.loadstone.ui.commands" name="Back Up Repository"
        description="Write it to one file">
      <commandParameter id="path" name="Path" optional="true"/>
    </command>
    <command id="org.loadstone.ui.restoreBackup" categoryId="org.loadstone.ui.commands" name="Restore from Backup"
        description="Bring back a whole repository">
      <commandParameter id="path" name="Path" optional="true"/>
    </command>
    <command id="org.loadstone.ui.takeOver" categoryId="org.loadstone.ui.commands" name="Take Over Configuration"
        description="Run the active configuration from this folder"/>
    <command id="org.loadstone.ui.new" categoryId="org.loadstone.ui.commands" name="New Object"
        description="Create a table, a task, a plan or any other object">
      <commandParameter id="kind" name="Kind" optional="true"/>
    </command>
    <command id="org.loadstone.ui.open" categoryId="org.loadstone.ui.commands" name="Open"
        description="Open the selected objects"/>
    <command id="org.loadstone.ui.openObject" categoryId="org.loadstone.ui.commands" name="Open Object"
        description="Find a table, a task or a plan by name"/>
    <command id="org.loadstone.ui.import" categoryId="org.loadstone.ui.commands" name="Import Files"
        description="Bring .lode files into the repository">
      <commandParameter id="path" name="Path" optional="true"/>
    </command>
    <command id="org.loadstone.ui.importFolder" categoryId="org.loadstone.ui.commands" name="Import Folder"
        description="Bring all the .lode files of a folder into the repository">
      <commandParameter id="path" name="Path" optional="true"/>
    </command>
    <command id="org.loadstone.ui.export" categoryId="org.loadstone.ui.commands" name="Export to Folder"
        description="Write the design as .lode files">
      <commandParameter id="path" name="Path" optional="true"/>
    </command>
    <command id="org.loadstone.ui.format" categoryId="org.loadstone.ui.commands" name="Format"
        description="Lay the source out in the standard way"/>
    <command id="org.loadstone.ui.goToDefinition" categoryId="org.loadstone.ui.commands" name="Go to Definition"
        description="Open the object that is named at the caret"/>
    <command id="org.loadstone.ui.security" categoryId="org.loadstone.ui.commands" name="Security"
        description="Users, roles and grants"/>
    <command id="org.loadstone.ui.privileges" categoryId="org.loadstone.ui.commands" name="Privileges"
        description="Grant or revoke a privilege on the selected object"/>
    <command id="org.loadstone.ui.forgetPasswords" categoryId="org.loadstone.ui.commands" name="Forget Passwords"
        description="Empty your secure storage"/>
    <command id="org.loadstone.ui.showWelcome" categoryId="org.loadstone.ui.commands" name="Welcome"
        description="Show the welcome page"/>
  </extension>
  <extension point="org.eclipse.ui.handlers">
    <handler commandId="org.eclipse.ui.file.closeAll" class="org.loadstone.ui.internal.commands.CloseAll">
      <activeWhen><with variable="activeEditor"><instanceof value="org.eclipse.ui.IEditorPart"/></with></activeWhen>
    </handler>
    <handler commandId="org.loadstone.ui.openSample" class="org.loadstone.ui.internal.commands.WorkspaceCommands$OpenSample"/>
    <handler commandId="org.loadstone.ui.newWorkspace" class="org.loadstone.ui.internal.commands.WorkspaceCommands$Create"/>
    <handler commandId="org.loadstone.ui.openWorkspace" class="org.loadstone.ui.internal.commands.WorkspaceCommands$Open"/>
    <handler commandId="org.loadstone.ui.sharedWorkspace" class="org.loadstone.ui.internal.repository.RepositoryCommands$Join"/>
    <handler commandId="org.loadstone.ui.moveRepository" class="org.loadstone.ui.internal.repository.RepositoryCommands$Move">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.backUp" class="org.loadstone.ui.internal.repository.RepositoryCommands$BackUp">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.restoreBackup" class="org.loadstone.ui.internal.repository.RepositoryCommands$Restore"/>
    <handler commandId="org.loadstone.ui.takeOver" class="org.loadstone.ui.internal.repository.RepositoryCommands$TakeOver">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.showWelcome" class="org.loadstone.ui.internal.app.WelcomePage$Show"/>
    <handler commandId="org.loadstone.ui.forgetPasswords" class="org.loadstone.ui.internal.security.SecurityCommands$Forget"/>
    <handler commandId="org.loadstone.ui.security" class="org.loadstone.ui.internal.security.SecurityCommands$Open">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.privileges" class="org.loadstone.ui.internal.security.SecurityCommands$OfSelection">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.open" class="org.loadstone.ui.internal.commands.Open">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.openObject" class="org.loadstone.ui.internal.commands.OpenObject">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.import" class="org.loadstone.ui.internal.commands.Import">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.importFolder" class="org.loadstone.ui.internal.commands.Import">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.export" class="org.loadstone.ui.internal.commands.Export">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.eclipse.ui.help.aboutAction" class="org.loadstone.ui.internal.app.About">
      <activeWhen><with variable="activeWorkbenchWindow"><instanceof value="java.lang.Object"/></with></activeWhen>
    </handler>
    <handler commandId="org.eclipse.ui.window.quickAccess" class="org.loadstone.ui.internal.commands.FindCommand">
      <activeWhen><with variable="activeWorkbenchWindow"><instanceof value="java.lang.Object"/></with></activeWhen>
    </handler>
    <handler commandId="org.eclipse.ui.edit.delete" class="org.loadstone.ui.internal.commands.Delete">
      <activeWhen><with variable="activePartId"><equals value="org.loadstone.ui.navigator"/></with></activeWhen>
      <enabledWhen>
        <iterate ifEmpty="false"><adapt type="org.loadstone.model.design.ObjectRef"/></iterate>
      </enabledWhen>
    </handler>
  </extension>
  <extension point="org.eclipse.ui.commandImages">
    <image commandId="org.loadstone.ui.new" icon="platform:/plugin/org.loadstone.ui/icons/new.svg"/>
    <image commandId="org.loadstone.ui.openObject" icon="platform:/plugin/org.loadstone.ui/icons/search.svg"/>
    <image commandId="org.loadstone.ui.import" icon="platform:/plugin/org.loadstone.ui/icons/import.svg"/>
    <image commandId="org.loadstone.ui.export" icon="platform:/plugin/org.loadstone.ui/icons/export.svg"/>
    <image commandId="org.loadstone.ui.openWorkspace" icon="platform:/plugin/org.loadstone.ui/icons/folder.svg"/>
  </extension>

  <extension point="org.eclipse.ui.contexts">
    <context id="org.loadstone.ui.source" name="Editing Source" parentId="org.eclipse.ui.textEditorScope"/>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <key sequence="M1+N" commandId="org.loadstone.ui.new" contextId="org.eclipse.ui.contexts.window"
        schemeId="org.loadstone.ui.keys"/>
    <key sequence="M1+M2+R" commandId="org.loadstone.ui.openObject" contextId="org.eclipse.ui.contexts.window"
        schemeId="org.loadstone.ui.keys"/>
    <key sequence="M1+M2+F" commandId="org.loadstone.ui.format" contextId="org.loadstone.ui.source"
        schemeId="org.loadstone.ui.keys"/>
    <key sequence="F3" commandId="org.loadstone.ui.goToDefinition" contextId="org.loadstone.ui.source"
        schemeId="org.loadstone.ui.keys"/>
    <scheme id="org.loadstone.ui.keys" name="Loadstone" parentId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
  </extension>

  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:org.eclipse.ui.main.menu">
      <menu id="org.loadstone.ui.file" label="&amp;File">
        <menu id="org.loadstone.ui.newMenu" label="&amp;New" icon="icons/new.svg">
          <dynamic id="org.loadstone.ui.newItems" class="org.loadstone.ui.internal.commands.NewMenu"/>
        </menu>
        <command commandId="org.loadstone.ui.openObject" label="&amp;Open Object…"/>
        <separator name="save" visible="true"/>
        <command commandId="org.eclipse.ui.file.save" label="&amp;Save" icon="icons/save.svg"/>
        <command commandId="org.eclipse.ui.file.saveAll" label="Save A&amp;ll"/>
        <command commandId="org.eclipse.ui.file.close" label="&amp;Close"/>
        <command commandId="org.eclipse.ui.file.closeAll" label="Close All"/>
        <separator name="transfer" visible="true"/>
        <command commandId="org.loadstone.ui.import" label="&amp;Import Files…"/>
        <command commandId="org.loadstone.ui.importFolder" label="Import &amp;Folder…"/>
        <command commandId="org.loadstone.ui.export" label="&amp;Export to Folder…"/>
        <separator name="workspace" visible="true"/>
        <command commandId="org.loadstone.ui.newWorkspace" label="New Workspace…"/>
        <command commandId="org.loadstone.ui.openWorkspace" label="Open &amp;Workspace…"/>
        <command commandId="org.loadstone.ui.openSample"/>
        <menu id="org.loadstone.ui.repository" label="&amp;Repository">
          <command commandId="org.loadstone.ui.sharedWorkspace" label="&amp;Shared Workspace…"/>
          <command commandId="org.loadstone.ui.moveRepository" label="&amp;Move…"/>
          <command commandId="org.loadstone.ui.takeOver" label="&amp;Take Over Configuration…"/>
          <separator name="backup" visible="true"/>
          <command commandId="org.loadstone.ui.backUp" label="&amp;Back Up…"/>
          <command commandId="org.loadstone.ui.restoreBackup" label="&amp;Restore from Backup…"/>
        </menu>
        <separator name="exit" visible="true"/>
        <command commandId="org.eclipse.ui.file.exit" label="E&amp;xit"/>
      </menu>
      <menu id="org.loadstone.ui.edit" label="&amp;Edit">
        <command commandId="org.eclipse.ui.edit.undo" label="&amp;Undo"/>
        <command commandId="org.eclipse.ui.edit.redo" label="&amp;Redo"/>
        <separator name="clipboard" visible="true"/>
        <command commandId="org.eclipse.ui.edit.cut" label="Cu&amp;t"/>
        <command commandId="org.eclipse.ui.edit.copy" label="&amp;Copy"/>
        <command commandId="org.eclipse.ui.edit.paste" label="&amp;Paste"/>
        <command commandId="org.eclipse.ui.edit.delete" label="&amp;Delete" icon="icons/delete.svg"/>
        <command commandId="org.eclipse.ui.edit.selectAll" label="Select &amp;All"/>
        <separator name="source" visible="true"/>
        <command commandId="org.eclipse.ui.edit.findReplace" label="&amp;Find and Replace…"/>
        <command commandId="org.eclipse.ui.edit.text.contentAssist.proposals" label="C&amp;omplete"/>
        <command commandId="org.loadstone.ui.goToDefinition"/>
        <command commandId="org.loadstone.ui.format"/>
        <separator name="additions" visible="true"/>
      </menu>
      <menu id="org.loadstone.ui.warehouse" label="W&amp;arehouse">
        <separator name="deploy"/>
        <separator name="run"/>
        <separator name="additions" visible="true"/>
        <separator name="configuration" visible="true"/>
        <menu id="org.loadstone.ui.configurations" label="Active &amp;Configuration" icon="icons/configuration.svg">
          <dynamic id="org.loadstone.ui.configurationItems" class="org.loadstone.ui.internal.app.ConfigurationMenu"/>
        </menu>
        <separator name="security" visible="true"/>
        <command commandId="org.loadstone.ui.security" label="Securit&amp;y…" icon="icons/user.svg"/>
        <command commandId="org.loadstone.ui.forgetPasswords" label="For&amp;get Passwords…"/>
      </menu>
      <menu id="org.loadstone.ui.window" label="&amp;Window">
        <command commandId="org.eclipse.ui.perspectives.showPerspective" label="D&amp;esign Perspective" icon="icons/subject-area.svg">
          <parameter name="org.eclipse.ui.perspectives.showPerspective.perspectiveId" value="org.loadstone.ui.design"/>
        </command>
        <separator name="perspectives" visible="true"/>
        <command commandId="org.eclipse.ui.views.showView" label="&amp;Repository" icon="icons/container.svg">
          <parameter name="org.eclipse.ui.views.showView.viewId" value="org.loadstone.ui.navigator"/>
        </command>
        <command commandId="org.eclipse.ui.views.showView" label="&amp;Problems" icon="icons/problems.svg">
          <parameter name="org.eclipse.ui.views.showView.viewId" value="org.loadstone.ui.problems"/>
        </command>
        <separator name="views"/>
        <separator name="layout" visible="true"/>
        <menu id="org.loadstone.ui.appearance" label="&amp;Appearance">
          <dynamic id="org.loadstone.ui.appearanceItems" class="org.loadstone.ui.internal.app.AppearanceMenu"/>
        </menu>
        <command commandId="org.eclipse.ui.window.resetPerspective" label="Re&amp;set Perspective…"/>
      </menu>
      <menu id="org.loadstone.ui.help" label="&amp;Help">
        <command commandId="org.loadstone.ui.showWelcome" label="&amp;Welcome"/>
        <command commandId="org.eclipse.ui.window.quickAccess" label="&amp;Find a Command…"/>
        <separator name="about" visible="true"/>
        <command commandId="org.eclipse.ui.help.aboutAction" label="&amp;About Loadstone" icon="icons/product.svg"/>
      </menu>
    </menuContribution>
    <menuContribution locationURI="toolbar:org.eclipse.ui.main.toolbar">
      <toolbar id="org.loadstone.ui.toolbar">
        <command commandId="org.loadstone.ui.new" tooltip="New Object"/>
        <command commandId="org.eclipse.ui.file.save" icon="icons/save.svg"/>
        <command commandId="org.loadstone.ui.openObject" tooltip="Open Object"/>
        <separator name="deploy" visible="true"/>
        <separator name="run"/>
        <separator name="additions"/>
      </toolbar>
    </menuContribution>
    <menuContribution locationURI="popup:org.loadstone.ui.navigator">
      <menu id="org.loadstone.ui.navigator.new" label="&amp;New" icon="icons/new.svg">
        <dynamic id="org.loadstone.ui.navigator.newItems" class="org.loadstone.ui.internal.commands.NewMenu"/>
      </menu>
      <command commandId="org.loadstone.ui.open" label="&amp;Open">
        <visibleWhen>
          <iterate ifEmpty="false">
            <adapt type="org.loadstone.model.design.ObjectRef"></adapt>
          </iterate>
        </visibleWhen>
      </command>
      <separator name="open"/>
      <separator name="deploy" visible="true"/>
      <separator name="run"/>
      <separator name="additions" visible="true"/>
      <separator name="edit" visible="true"/>
      <command commandId="org.loadstone.ui.privileges" label="Pri&amp;vileges…" icon="icons/user.svg">
        <visibleWhen>
          <iterate ifEmpty="false"><adapt type="org.loadstone.model.design.ObjectRef"/></iterate>
        </visibleWhen>
      </command>
      <command commandId="org.eclipse.ui.edit.delete" label="&amp;Delete…" icon="icons/delete.svg"/>
    </menuContribution>
  </extension>
</plugin>
