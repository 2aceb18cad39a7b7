<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.batchdeck.policies.feature" label="Batchdeck Policies" version="0.1.0.qualifier" provider-name="Batchdeck">
  <description>Scheduling policies, and trying them on past workload.</description>
  <plugin id="org.batchdeck.policies" version="0.0.0"/>
</feature>
