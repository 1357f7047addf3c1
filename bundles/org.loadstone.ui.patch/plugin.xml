<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.ui.perspectives">
    <perspective id="org.loadstone.ui.patch.release" name="Release" icon="platform:/plugin/org.loadstone.ui/icons/patch.svg"
        class="org.loadstone.ui.patch.ReleasePerspective"/>
  </extension>
  <extension point="org.eclipse.ui.views">
    <view id="org.loadstone.ui.patch.navigator" name="Patches" icon="platform:/plugin/org.loadstone.ui/icons/patch.svg"
        category="org.loadstone.ui.views" class="org.loadstone.ui.patch.PatchNavigator"/>
    <view id="org.loadstone.ui.patch.clones" name="Clones" icon="platform:/plugin/org.loadstone.ui/icons/compare.svg"
        category="org.loadstone.ui.views" class="org.loadstone.ui.patch.ClonesView"/>
  </extension>
  <extension point="org.eclipse.ui.editors">
    <editor id="org.loadstone.ui.patch.editor" name="Patch" icon="platform:/plugin/org.loadstone.ui/icons/patch.svg"
        class="org.loadstone.ui.patch.PatchEditor"/>
  </extension>
  <extension point="org.eclipse.core.expressions.definitions">
    <definition id="org.loadstone.ui.patch.clones">
      <with variable="selection">
        <iterate ifEmpty="false">
          <adapt type="org.loadstone.model.design.ObjectRef"><test property="org.loadstone.ui.ownership" args="clone" forcePluginActivation="true"/></adapt>
        </iterate>
      </with>
    </definition>
    <definition id="org.loadstone.ui.patch.contained">
      <with variable="selection">
        <iterate ifEmpty="false">
          <adapt type="org.loadstone.model.design.ObjectRef"><test property="org.loadstone.ui.ownership" args="original,reference,clone" forcePluginActivation="true"/></adapt>
        </iterate>
      </with>
    </definition>
    <definition id="org.loadstone.ui.patch.containers">
      <with variable="selection">
        <iterate ifEmpty="false">
          <adapt type="org.loadstone.model.design.ObjectRef"><test property="org.loadstone.ui.kind" args="container" forcePluginActivation="true"/></adapt>
        </iterate>
      </with>
    </definition>
  </extension>
  <extension point="org.eclipse.ui.commands">
    <command id="org.loadstone.ui.patch.new" categoryId="org.loadstone.ui.commands" name="New Patch"
        description="Start a patch to carry changes to another workspace"/>
    <command id="org.loadstone.ui.patch.add" categoryId="org.loadstone.ui.commands" name="Add to Patch"
        description="Add the selected objects to a patch"/>
    <command id="org.loadstone.ui.patch.apply" categoryId="org.loadstone.ui.commands" name="Apply Patch"
        description="Apply a patch file, after a look at what it would do"/>
    <command id="org.loadstone.ui.patch.compare" categoryId="org.loadstone.ui.commands" name="Compare Patch"
        description="Compare a patch with the repository, another patch or another version"/>
    <command id="org.loadstone.ui.patch.compareRevisions" categoryId="org.loadstone.ui.commands" name="Compare Revisions"
        description="Compare two revisions of an object"/>
    <command id="org.loadstone.ui.patch.compareWorkspaces" categoryId="org.loadstone.ui.commands" name="Compare with Workspace"
        description="Compare this workspace's design with another's">
      <commandParameter id="path" name="Path" optional="true"/>
    </command>
    <command id="org.loadstone.ui.patch.reference" categoryId="org.loadstone.ui.commands" name="Reference in Container"
        description="Make the selected objects references in another container"/>
    <command id="org.loadstone.ui.patch.showHidden" categoryId="org.loadstone.ui.commands" name="Show Hidden Objects"
        description="Show again the references that are hidden in a container"/>
    <command id="org.loadstone.ui.patch.compareOriginal" categoryId="org.loadstone.ui.commands" name="Compare with Original"
        description="Compare a clone with its original"/>
    <command id="org.loadstone.ui.patch.mergeOriginal" categoryId="org.loadstone.ui.commands" name="Merge from Original"
        description="Bring an original's changes into its clone"/>
  </extension>
  <extension point="org.eclipse.ui.handlers">
    <handler commandId="org.loadstone.ui.patch.new" class="org.loadstone.ui.patch.PatchCommands$Create">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.patch.add" class="org.loadstone.ui.patch.PatchCommands$Add">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.patch.apply" class="org.loadstone.ui.patch.PatchCommands$Apply">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.patch.compare" class="org.loadstone.ui.patch.PatchCommands$Compare">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.patch.compareRevisions" class="org.loadstone.ui.patch.PatchCommands$CompareRevisions">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.patch.compareWorkspaces" class="org.loadstone.ui.patch.PatchCommands$CompareWorkspaces">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.patch.reference" class="org.loadstone.ui.patch.OwnershipCommands$Reference">
      <enabledWhen><reference definitionId="org.loadstone.ui.patch.contained"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.patch.showHidden" class="org.loadstone.ui.patch.OwnershipCommands$ShowHidden">
      <enabledWhen><reference definitionId="org.loadstone.ui.patch.containers"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.patch.compareOriginal" class="org.loadstone.ui.patch.OwnershipCommands$CompareWithOriginal">
      <enabledWhen><reference definitionId="org.loadstone.ui.patch.clones"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.patch.mergeOriginal" class="org.loadstone.ui.patch.OwnershipCommands$MergeOriginal">
      <enabledWhen><reference definitionId="org.loadstone.ui.patch.clones"/></enabledWhen>
    </handler>
  </extension>
  <extension point="org.eclipse.ui.commandImages">
    <image commandId="org.loadstone.ui.patch.new" icon="platform:/plugin/org.loadstone.ui/icons/new.svg"/>
    <image commandId="org.loadstone.ui.patch.add" icon="platform:/plugin/org.loadstone.ui/icons/patch.svg"/>
    <image commandId="org.loadstone.ui.patch.apply" icon="platform:/plugin/org.loadstone.ui/icons/import.svg"/>
    <image commandId="org.loadstone.ui.patch.compare" icon="platform:/plugin/org.loadstone.ui/icons/compare.svg"/>
    <image commandId="org.loadstone.ui.patch.compareOriginal" icon="platform:/plugin/org.loadstone.ui/icons/compare.svg"/>
  </extension>
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:org.eclipse.ui.main.menu?after=org.loadstone.ui.warehouse">
      <menu id="org.loadstone.ui.patch.menu" label="&amp;Release">
        <command commandId="org.loadstone.ui.patch.new" label="&amp;New Patch…"/>
        <command commandId="org.loadstone.ui.patch.add" label="Add to &amp;Patch…"/>
        <command commandId="org.loadstone.ui.patch.apply" label="&amp;Apply Patch…"/>
        <separator name="compare" visible="true"/>
        <command commandId="org.loadstone.ui.patch.compare" label="&amp;Compare Patch…"/>
        <command commandId="org.loadstone.ui.patch.compareRevisions" label="Compare &amp;Revisions…"/>
        <command commandId="org.loadstone.ui.patch.compareWorkspaces" label="Compare with &amp;Workspace…"/>
        <separator name="ownership" visible="true"/>
        <command commandId="org.loadstone.ui.patch.compareOriginal" label="Compare with &amp;Original"/>
        <command commandId="org.loadstone.ui.patch.mergeOriginal" label="&amp;Merge from Original…"/>
        <command commandId="org.loadstone.ui.patch.reference" label="Re&amp;ference in Container…"/>
        <command commandId="org.loadstone.ui.patch.showHidden" label="Show &amp;Hidden Objects…"/>
      </menu>
    </menuContribution>
    <menuContribution locationURI="menu:org.loadstone.ui.window?before=perspectives">
      <command commandId="org.eclipse.ui.perspectives.showPerspective" label="Release Perspecti&amp;ve" icon="platform:/plugin/org.loadstone.ui/icons/patch.svg">
        <parameter name="org.eclipse.ui.perspectives.showPerspective.perspectiveId" value="org.loadstone.ui.patch.release"/>
      </command>
    </menuContribution>
    <menuContribution locationURI="menu:org.loadstone.ui.window?after=views">
      <command commandId="org.eclipse.ui.views.showView" label="Patches" icon="platform:/plugin/org.loadstone.ui/icons/patch.svg">
        <parameter name="org.eclipse.ui.views.showView.viewId" value="org.loadstone.ui.patch.navigator"/>
      </command>
      <command commandId="org.eclipse.ui.views.showView" label="Clones" icon="platform:/plugin/org.loadstone.ui/icons/compare.svg">
        <parameter name="org.eclipse.ui.views.showView.viewId" value="org.loadstone.ui.patch.clones"/>
      </command>
    </menuContribution>
    <menuContribution locationURI="toolbar:org.loadstone.ui.patch.navigator">
      <command commandId="org.loadstone.ui.patch.new" label="New Patch"/>
      <command commandId="org.loadstone.ui.patch.apply" label="Apply Patch"/>
      <command commandId="org.loadstone.ui.patch.compare" label="Compare Patch"/>
    </menuContribution>
    <menuContribution locationURI="popup:org.loadstone.ui.navigator?before=edit">
      <separator name="release" visible="true"/>
      <command commandId="org.loadstone.ui.patch.add" label="&amp;Add to Patch…"/>
      <command commandId="org.loadstone.ui.patch.compareRevisions" label="Compare Revisions…">
        <visibleWhen><reference definitionId="org.loadstone.ui.patch.contained"/></visibleWhen>
      </command>
      <command commandId="org.loadstone.ui.patch.compareOriginal" label="Compare with Original">
        <visibleWhen><reference definitionId="org.loadstone.ui.patch.clones"/></visibleWhen>
      </command>
      <command commandId="org.loadstone.ui.patch.mergeOriginal" label="Merge from Original…">
        <visibleWhen><reference definitionId="org.loadstone.ui.patch.clones"/></visibleWhen>
      </command>
      <command commandId="org.eclipse.ui.edit.delete" label="Revert to Reference…">
        <visibleWhen><reference definitionId="org.loadstone.ui.patch.clones"/></visibleWhen>
      </command>
      <command commandId="org.loadstone.ui.patch.reference" label="Reference in Container…">
        <visibleWhen><reference definitionId="org.loadstone.ui.patch.contained"/></visibleWhen>
      </command>
      <command commandId="org.loadstone.ui.patch.showHidden" label="Show Hidden Objects…">
        <visibleWhen><reference definitionId="org.loadstone.ui.patch.containers"/></visibleWhen>
      </command>
    </menuContribution>
  </extension>
</plugin>
