<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.ui.editors">
    <editor id="org.loadstone.ui.deploy.center" name="Control Center"
        icon="platform:/plugin/org.loadstone.ui/icons/deploy.svg" class="org.loadstone.ui.deploy.ControlCenter"/>
  </extension>
  <extension point="org.eclipse.ui.startup">
    <startup class="org.loadstone.ui.deploy.CenterOpener"/>
  </extension>
  <extension point="org.eclipse.ui.commands">
    <command id="org.loadstone.ui.deploy.deploy" categoryId="org.loadstone.ui.commands" name="Deploy"
        description="Bring the databases in line with the design, after a look at the script"/>
    <command id="org.loadstone.ui.deploy.deploySelection" categoryId="org.loadstone.ui.commands" name="Deploy Selection"
        description="Deploy the selected objects"/>
    <command id="org.loadstone.ui.deploy.showCenter" categoryId="org.loadstone.ui.commands" name="Control Center"
        description="See what is deployed; deploy, undo, and deal with drift"/>
    <command id="org.loadstone.ui.deploy.showSelection" categoryId="org.loadstone.ui.commands" name="Show in Control Center"
        description="See how the selected object stands, and its deployments"/>
  </extension>
  <extension point="org.eclipse.ui.handlers">
    <handler commandId="org.loadstone.ui.deploy.showCenter" class="org.loadstone.ui.deploy.ControlCenter$Show">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.deploy.showSelection" class="org.loadstone.ui.deploy.ControlCenter$Show">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.deploy.deploy" class="org.loadstone.ui.deploy.Deploy">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
    <handler commandId="org.loadstone.ui.deploy.deploySelection" class="org.loadstone.ui.deploy.Deploy">
      <enabledWhen><reference definitionId="org.loadstone.ui.workspaceOpen"/></enabledWhen>
    </handler>
  </extension>
  <extension point="org.eclipse.ui.commandImages">
    <image commandId="org.loadstone.ui.deploy.deploy" icon="platform:/plugin/org.loadstone.ui/icons/deploy.svg"/>
    <image commandId="org.loadstone.ui.deploy.deploySelection" icon="platform:/plugin/org.loadstone.ui/icons/deploy.svg"/>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <key sequence="M2+F8" commandId="org.loadstone.ui.deploy.showCenter" contextId="org.eclipse.ui.contexts.window"
        schemeId="org.loadstone.ui.keys"/>
    <key sequence="F8" commandId="org.loadstone.ui.deploy.deploy" contextId="org.eclipse.ui.contexts.window"
        schemeId="org.loadstone.ui.keys"/>
  </extension>
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:org.loadstone.ui.warehouse?after=deploy">
      <command commandId="org.loadstone.ui.deploy.deploy" label="&amp;Deploy…"/>
      <command commandId="org.loadstone.ui.deploy.showCenter" label="Control Ce&amp;nter"/>
    </menuContribution>
    <menuContribution locationURI="toolbar:org.loadstone.ui.toolbar?after=deploy">
      <command commandId="org.loadstone.ui.deploy.deploy" label="Deploy" mode="FORCE_TEXT"/>
    </menuContribution>
    <menuContribution locationURI="popup:org.loadstone.ui.navigator?after=deploy">
      <command commandId="org.loadstone.ui.deploy.deploySelection" label="De&amp;ploy…">
        <visibleWhen>
          <iterate ifEmpty="false">
            <adapt type="org.loadstone.model.design.ObjectRef"><test property="org.loadstone.ui.kind" args="table,sequence,task,subject-area,plan,container" forcePluginActivation="true"/></adapt>
          </iterate>
        </visibleWhen>
      </command>
      <command commandId="org.loadstone.ui.deploy.showSelection" label="Show in Control Center">
        <visibleWhen>
          <iterate ifEmpty="false">
            <adapt type="org.loadstone.model.design.ObjectRef"><test property="org.loadstone.ui.kind" args="table,sequence,task,plan" forcePluginActivation="true"/></adapt>
          </iterate>
        </visibleWhen>
      </command>
    </menuContribution>
  </extension>
</plugin>
