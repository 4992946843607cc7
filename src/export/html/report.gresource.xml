<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/report">
    <file>report.css</file>
    <file>report.js</file>
    <file>report-flame.js</file>
    <file>report-heap.js</file>
  </gresource>
</gresources>
