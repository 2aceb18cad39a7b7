<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="graphs" point="org.eclipse.e4.workbench.model">
    <fragment uri="graphs.e4xmi"/>
  </extension>
</plugin>
