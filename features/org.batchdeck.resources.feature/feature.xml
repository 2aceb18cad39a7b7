<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.batchdeck.resources.feature" label="Batchdeck Resources" version="0.1.0.qualifier" provider-name="Batchdeck">
  <description>Nodes and queues.</description>
  <plugin id="org.batchdeck.resources" version="0.0.0"/>
</feature>
