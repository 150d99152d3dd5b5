#pragma once

#include "store/store.h"

/* The version that this build writes. A change to the tables raises it and brings a migration. */
enum { SCHEMA_VERSION = 2, SCHEMA_APPLICATION_ID = 0x46534d42 /* "FSMB" */, SCHEMA_PAGE_BYTES = 16384 };

/* Brings a database of `version`, or with 0 an empty one, up to date in one transaction. */
bool schema_update(Store *store, int version, GError **error);
