#pragma once

/* The version that this build writes. A change to the tables raises it and brings a migration. */
enum { SCHEMA_VERSION = 1, SCHEMA_APPLICATION_ID = 0x46534d42 /* "FSMB" */ };

/* The SQL that makes an empty database into ours. */
const char *schema_sql(void);
