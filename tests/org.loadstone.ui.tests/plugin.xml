<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.loadstone.ui.editorPages">
    <page kinds="tag" label="Description" order="0" class="org.loadstone.ui.tests.DescriptionPage"/>
  </extension>
</plugin>
