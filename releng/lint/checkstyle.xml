<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "configuration_1_3.dtd">
<module name="Checker">
  <module name="FileLength"><property name="max" value="450"/></module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="RedundantImport"/>
    <module name="UnusedLocalVariable"><property name="jdkVersion" value="21"/></module>
    <module name="EqualsHashCode"/>
    <module name="StringLiteralEquality"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="FallThrough"/>
    <module name="NeedBraces"/>
    <module name="ModifierOrder"/>
    <module name="OneTopLevelClass"/>
    <module name="MethodLength"><property name="max" value="80"/></module>
    <module name="TypeName">
      <property name="format" value="^(?!.*(Utils?|Manager|Impl)$)[A-Z][A-Za-z0-9]*$"/>
    </module>
    <module name="MethodName"/>
    <module name="TodoComment"><property name="format" value="TO[D]O|FIX[M]E"/></module>
  </module>
</module>
