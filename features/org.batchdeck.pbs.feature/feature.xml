<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.batchdeck.pbs.feature" label="Batchdeck PBS Driver" version="0.1.0.qualifier" provider-name="Batchdeck">
  <description>Imports the accounting logs of PBS Pro, OpenPBS and Torque.</description>
  <plugin id="org.batchdeck.connector.pbs" version="0.0.0"/>
</feature>
