<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.batchdeck.slurm.feature" label="Batchdeck Slurm Driver" version="0.1.0.qualifier" provider-name="Batchdeck">
  <description>Reads Slurm clusters and sacct output.</description>
  <plugin id="org.batchdeck.connector.slurm" version="0.0.0"/>
</feature>
