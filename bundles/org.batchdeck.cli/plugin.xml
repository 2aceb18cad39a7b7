<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="application" point="org.eclipse.core.runtime.applications">
    <application thread="main" cardinality="singleton-global" visible="true">
      <run class="org.batchdeck.cli.internal.Application"/>
    </application>
  </extension>
</plugin>
