<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/report">
    <file>report.css</file>
    <file>script/canvas.js</file>
    <file>script/dom.js</file>
    <file>script/flame.js</file>
    <file>script/format.js</file>
    <file>script/group.js</file>
    <file>script/heap.js</file>
    <file>script/heap-layout.js</file>
    <file>script/heap-paint.js</file>
    <file>script/history.js</file>
    <file>script/start.js</file>
    <file>script/table.js</file>
    <file>script/time-axis.js</file>
    <file>script/timeline.js</file>
  </gresource>
</gresources>
