<?xml version="1.0" encoding="UTF-8"?>
<site>
  <feature id="org.batchdeck.runtime.feature"><category name="base"/></feature>
  <feature id="org.batchdeck.core.feature"><category name="base"/></feature>
  <feature id="org.batchdeck.slurm.feature"><category name="drivers"/></feature>
  <feature id="org.batchdeck.gridengine.feature"><category name="drivers"/></feature>
  <feature id="org.batchdeck.pbs.feature"><category name="drivers"/></feature>
  <feature id="org.batchdeck.lsf.feature"><category name="drivers"/></feature>
  <feature id="org.batchdeck.workload.feature"><category name="areas"/></feature>
  <feature id="org.batchdeck.resources.feature"><category name="areas"/></feature>
  <feature id="org.batchdeck.organization.feature"><category name="areas"/></feature>
  <feature id="org.batchdeck.policies.feature"><category name="areas"/></feature>
  <feature id="org.batchdeck.statistics.feature"><category name="areas"/></feature>
  <feature id="org.batchdeck.diagnostics.feature"><category name="areas"/></feature>
  <category-def name="base" label="Batchdeck"/>
  <category-def name="drivers" label="Scheduler drivers"/>
  <category-def name="areas" label="Areas"/>
</site>
