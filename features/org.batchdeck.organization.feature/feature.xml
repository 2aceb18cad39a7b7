<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.batchdeck.organization.feature" label="Batchdeck Organization" version="0.1.0.qualifier" provider-name="Batchdeck">
  <description>Credentials, roles, budgets and charging.</description>
  <plugin id="org.batchdeck.organization" version="0.0.0"/>
</feature>
