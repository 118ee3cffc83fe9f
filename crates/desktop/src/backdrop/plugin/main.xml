<?xml version="1.0" encoding="UTF-8"?>
<kcfg xmlns="http://www.kde.org/standards/kcfg/1.0">
  <kcfgfile name=""/>
  <group name="General">
    <entry name="Image" type="String"><default></default></entry>
    <entry name="Lock" type="String"><default></default></entry>
  </group>
</kcfg>
