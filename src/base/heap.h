#pragma once

/* For processes that learn. Taking fresh pages from the system, one at a time, is much of a short run, so
 * from now on the first megabytes of the heap come in huge pages, and stay when they are freed. Returns a
 * spacer that keeps other blocks off the small pages before those: free it last. */
void *heap_keep_pages(void);
