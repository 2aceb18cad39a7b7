<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.batchdeck.statistics.feature" label="Batchdeck Statistics" version="0.1.0.qualifier" provider-name="Batchdeck">
  <description>Usage over time, and its reports.</description>
  <plugin id="org.batchdeck.statistics" version="0.0.0"/>
</feature>
