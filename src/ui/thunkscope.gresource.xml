<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/thunkscope/Thunkscope">
    <file>style.css</file>
    <file>tks-document.ui</file>
    <file>tks-welcome.ui</file>
    <file>tks-window.ui</file>
    <file>compare/tks-compare-page.ui</file>
    <file>compare/tks-compare-side.ui</file>
    <file>heap/tks-heap-page.ui</file>
    <file>overview/tks-overview-page.ui</file>
    <file>source/tks-source-pane.ui</file>
    <file>tree/tks-sandwich-view.ui</file>
    <file>tree/tks-tree-explorer.ui</file>
    <file>widgets/tks-details.ui</file>
    <file>events/tks-events-page.ui</file>
    <file>runtime/tks-runtime-page.ui</file>
    <file>feed/tks-feed-bar.ui</file>
    <file compressed="true">example.eventlog</file>
    <file>icons/scalable/apps/io.github.thunkscope.Thunkscope.svg</file>
    <file>icons/scalable/actions/tks-compare-symbolic.svg</file>
    <file>icons/scalable/actions/tks-details-symbolic.svg</file>
    <file>icons/scalable/actions/tks-filter-symbolic.svg</file>
    <file>icons/scalable/actions/tks-heap-symbolic.svg</file>
    <file>icons/scalable/actions/tks-options-symbolic.svg</file>
    <file>icons/scalable/actions/tks-overview-symbolic.svg</file>
    <file>icons/scalable/actions/tks-time-symbolic.svg</file>
    <file>icons/scalable/actions/tks-events-symbolic.svg</file>
    <file>icons/scalable/actions/tks-runtime-symbolic.svg</file>
  </gresource>
</gresources>
