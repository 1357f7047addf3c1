<?xml version="1.0" encoding="UTF-8"?>
<site>
  <feature id="org.loadstone.feature"><category name="loadstone"/></feature>
  <category-def name="loadstone" label="Loadstone"/>
</site>
