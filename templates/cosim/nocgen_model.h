/* A cycle-accurate model of one network on chip, compiled from its RTL. It is for C99, C++ and anything that calls C.
 *
 * Times are cycles of the fabric's `clk`, counted from 0. Any thread may call any function. Instances share nothing,
 * so they can run side by side, and calls on one instance take turns. */
#ifndef nocgen_model_INCLUDED
#define nocgen_model_INCLUDED

#include <stdint.h>

/* The headers of all designs share these types. */
#ifndef NOCGEN_TYPES_INCLUDED
#define NOCGEN_TYPES_INCLUDED

/* A function that fails gives one of the negative codes. After one of the last three, the instance has stopped: it
 * refuses to send or step, and everything else still works. */
enum nocgen_status {
    NOCGEN_OK = 0,
    NOCGEN_BAD_HANDLE = -1,   /* null, destroyed, or of another library */
    NOCGEN_BAD_ARGUMENT = -2, /* the call has changed nothing */
    NOCGEN_DEADLOCK = -3,     /* packets are inside, and no port has moved for over 1,000 cycles */
    NOCGEN_CORRUPT = -4,      /* a beat was damaged, repeated, misdelivered or out of order */
    NOCGEN_NO_MEMORY = -5
};

typedef struct nocgen_shape {
    uint32_t endpoints;        /* their ids count from 0 */
    uint32_t networks;         /* virtual networks, which do not block one another */
    uint32_t flit_bits;        /* the data in a flit */
    uint32_t max_packet_flits;
    uint32_t is_ordered;       /* 1 if packets of one source, destination and network arrive in order */
} nocgen_shape;

/* A packet carries test data, which is checked as it arrives. Keep your own data under its tag. */
typedef struct nocgen_packet {
    uint64_t tag; /* any number, which comes back on arrival */
    uint32_t source;
    uint32_t destination;
    uint32_t flits;
    uint32_t network;
} nocgen_packet;

typedef struct nocgen_arrival {
    nocgen_packet packet;
    uint64_t created; /* when it was sent */
    uint64_t entered; /* when the fabric took its first flit */
    uint64_t arrived; /* when the destination took its last flit */
} nocgen_arrival;

/* All count from cycle 0. A packet's latency is `arrived - created`. */
typedef struct nocgen_statistics {
    uint64_t cycle; /* the one that runs next */
    uint64_t packets_sent;
    uint64_t packets_arrived;
    uint64_t flits_arrived; /* of those packets, as the latencies are */
    uint64_t total_latency;
    uint64_t max_latency;
    uint64_t link_flits; /* crossings of links between routers */
} nocgen_statistics;

#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct nocgen_model nocgen_model;

/* A network just out of reset, or null if there is no memory for it. */
nocgen_model* nocgen_model_create(void);

int nocgen_model_destroy(nocgen_model* model);

int nocgen_model_shape(nocgen_model* model, nocgen_shape* shape);

/* 1 if packets can go from one endpoint to the other. 0 if either does not exist, or the way was left out. */
int nocgen_model_connects(nocgen_model* model, uint32_t source, uint32_t destination);

/* Creates a packet in the cycle that runs next. It joins a queue without limit at its source and network. */
int nocgen_model_send(nocgen_model* model, const nocgen_packet* packet);

/* The packets in such a queue, with the one that is entering the fabric. Check it to model a finite buffer. */
int64_t nocgen_model_queued(nocgen_model* model, uint32_t source, uint32_t network);

/* With 0, an endpoint takes no flits from a network, and they back up in the fabric. All are ready at first. */
int nocgen_model_set_ready(nocgen_model* model, uint32_t endpoint, uint32_t network, int is_ready);

/* Runs so many cycles. */
int nocgen_model_step(nocgen_model* model, uint64_t cycles);

/* Moves up to `capacity` arrivals into the array, oldest first, and gives their number. The others are kept. */
int64_t nocgen_model_poll(nocgen_model* model, nocgen_arrival* arrivals, uint32_t capacity);

int nocgen_model_statistics(nocgen_model* model, nocgen_statistics* statistics);

/* Why the calling thread's last failed call to this library failed. The text lasts until its next one fails. */
const char* nocgen_model_error(void);

#ifdef __cplusplus
}
#endif

#endif
