/* The pages of a snapshot's tab.
 *
 * tks_reveal() takes these topics: for "census", a listing's name; for "inspector", "closure" with
 * a node; for "retainers", that too, "band" with the label of a -hi band, or a listing's name with
 * a row. */
#pragma once

#include "ui/pages/snapshot/tks-snapshot-page.h"

#define TKS_TYPE_CENSUS_PAGE (tks_census_page_get_type ())
G_DECLARE_FINAL_TYPE (TksCensusPage, tks_census_page, TKS, CENSUS_PAGE, TksSnapshotPage)

#define TKS_TYPE_DOMINATORS_PAGE (tks_dominators_page_get_type ())
G_DECLARE_FINAL_TYPE (TksDominatorsPage, tks_dominators_page, TKS, DOMINATORS_PAGE, TksSnapshotPage)

#define TKS_TYPE_RETAINERS_PAGE (tks_retainers_page_get_type ())
G_DECLARE_FINAL_TYPE (TksRetainersPage, tks_retainers_page, TKS, RETAINERS_PAGE, TksSnapshotPage)

#define TKS_TYPE_INSPECTOR_PAGE (tks_inspector_page_get_type ())
G_DECLARE_FINAL_TYPE (TksInspectorPage, tks_inspector_page, TKS, INSPECTOR_PAGE, TksSnapshotPage)

#define TKS_TYPE_GROWTH_PAGE (tks_growth_page_get_type ())
G_DECLARE_FINAL_TYPE (TksGrowthPage, tks_growth_page, TKS, GROWTH_PAGE, TksSnapshotPage)
