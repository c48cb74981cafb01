<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="tiles.png" width="64" height="16"/>
 <tile id="0" type="floor"/>
 <tile id="1" type="wall"/>
 <tile id="2" type="cover"/>
 <tile id="3">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="2" width="12" height="12"/>
  </objectgroup>
 </tile>
</tileset>
