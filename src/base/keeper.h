#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Child processes that leave nothing behind, on Linux. A keeper is a process between caller and child that
 * adopts all of the child's descendants. It kills them when the child ends or passes a limit, and when the
 * caller dismisses it or dies. */
typedef struct Keeper Keeper;

typedef struct {
    /* The child, which exits when this returns. It starts with the caller's signal mask, and with no
     * descriptors but the standard three and its end of the socket. */
    void (*child)(int socket, const void *context);
    const void *context;
    /* For an outside program. Its keeper leaves the caller's session, so that Ctrl-Z stops no clock, and
     * collects its standard output and error. */
    bool is_outside;
    double seconds;        /* of wall time, suspension aside; 0 for no limit */
    uint64_t memory_bytes; /* resident, over all its processes; 0 for no limit */
    const char *scratch;   /* optional: a folder to remove if the caller dies */
} KeeperOrders;

typedef enum { CHILD_ENDED, CHILD_TIMED_OUT, CHILD_OUT_OF_MEMORY, CHILD_DISMISSED } ChildEnding;

enum { KEEPER_TAIL_BYTES = 1024 };

typedef struct {
    ChildEnding ending;
    int wait_status;
    double seconds;                   /* of wall time, suspension aside; only of an outside program */
    double cpu_seconds;               /* with those of the children that it waited for */
    char tail[KEEPER_TAIL_BYTES + 1]; /* of an outside program's output */
} KeeperReport;

/* The calling process must have one thread. Returns NULL with `errno` set on failure. */
Keeper *keeper_start(const KeeperOrders *orders);

/* The caller's end of the socket, which reaches its end of file when all is over. */
int keeper_socket(const Keeper *keeper);

/* Of the child and all its descendants. */
uint64_t keeper_resident_bytes(const Keeper *keeper);

/* Has the child killed, without waiting for that. */
void keeper_dismiss(const Keeper *keeper);

/* Dismisses the keeper, waits for it, and frees it. */
KeeperReport keeper_finish(Keeper *keeper);
