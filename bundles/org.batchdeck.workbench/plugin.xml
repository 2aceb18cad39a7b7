<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="product" point="org.eclipse.core.runtime.products">
    <product name="Batchdeck" application="org.batchdeck.cli.application"/>
  </extension>
</plugin>
