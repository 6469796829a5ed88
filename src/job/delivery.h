/* Takes a job's facts to its output files, which appear together or not at all. */
#pragma once

#include "job/facts.h"
#include "output/output.h"

typedef struct Delivery Delivery;

/* Keeps outputs off the `inputs`, a set of paths in which "-" is standard input. */
void protect_inputs(Staging *staging, GHashTable *inputs);

/* Fails, before any work is done, on an output that cannot be made or written. Jobs that share a
 * staging cannot overwrite each other's files. It and the job must outlive the delivery. */
Delivery *delivery_new(const Job *job, Staging *staging, Notes *notes, GError **error);
void delivery_free(Delivery *delivery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Delivery, delivery_free)

/* Lays the pictures out, and says so in `notes` if a video will be long. The facts must outlive
 * the delivery. */
bool delivery_prepare(Delivery *delivery, const Facts *facts, Notes *notes, GError **error);

/* Called once. The files appear when the caller commits the staging. `progress` may be NULL. */
bool delivery_write(Delivery *delivery, ProgressFunc progress, void *data, GError **error);
