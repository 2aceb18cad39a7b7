<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="submit" point="org.eclipse.e4.workbench.model">
    <fragment uri="submit.e4xmi"/>
  </extension>
</plugin>
