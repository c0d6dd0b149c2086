/* Takes a batch of transfers, and returns a stream of the balance after each.
 *
 *   cc -shared -fPIC -o libbalances.so balances.c
 */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "arrow_abi.h"

enum { BATCH_ROWS = 1024 };

/* What a stream owns. */
struct Source {
  struct ArrowArray cents;
  int64_t next, end, balance;
  const char *error;
};

/* A consumer may keep a column and release its batch, so each has an allocation and a release of its own. */
struct Column {
  const void *buffers[2];
  int64_t values[BATCH_ROWS];
};

struct Batch {
  const void *buffers[1];
  struct ArrowArray *children[1], column;
};

struct Schema {
  struct ArrowSchema *children[1], column;
};

static void release_schema(struct ArrowSchema *schema) {
  if (schema->n_children && schema->children[0]->release) schema->children[0]->release(schema->children[0]);
  free(schema->private_data);
  schema->release = NULL;
}

static void release_array(struct ArrowArray *array) {
  if (array->n_children && array->children[0]->release) array->children[0]->release(array->children[0]);
  free(array->private_data);
  array->release = NULL;
}

static int fail(struct ArrowArrayStream *stream, int code, const char *error) {
  ((struct Source *)stream->private_data)->error = error;
  return code;
}

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
  struct Schema *schema = malloc(sizeof *schema);
  if (!schema) return fail(stream, ENOMEM, "out of memory");
  schema->column = (struct ArrowSchema){.format = "l", .name = "balance", .release = release_schema};
  schema->children[0] = &schema->column;
  *out = (struct ArrowSchema){
      .format = "+s", .n_children = 1, .children = schema->children, .release = release_schema, .private_data = schema};
  return 0;
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out) {
  struct Source *source = stream->private_data;
  const int64_t *cents = source->cents.buffers[1];
  out->release = NULL;
  if (source->next == source->end) return 0;

  struct Column *column = calloc(1, sizeof *column);
  struct Batch *batch = calloc(1, sizeof *batch);
  int status = column && batch ? 0 : fail(stream, ENOMEM, "out of memory");
  int64_t rows = 0;
  while (!status && rows < BATCH_ROWS && source->next < source->end) {
    if (__builtin_add_overflow(source->balance, cents[source->next++], &source->balance)) {
      status = fail(stream, ERANGE, "the balance overflows");
    }
    column->values[rows++] = source->balance;
  }
  if (status) {
    free(column);
    free(batch);
    return status;
  }
  column->buffers[1] = column->values;
  batch->column = (struct ArrowArray){
      .length = rows, .n_buffers = 2, .buffers = column->buffers, .release = release_array, .private_data = column};
  batch->children[0] = &batch->column;
  *out = (struct ArrowArray){.length = rows, .n_buffers = 1, .buffers = batch->buffers, .n_children = 1,
                             .children = batch->children, .release = release_array, .private_data = batch};
  return 0;
}

static const char *get_last_error(struct ArrowArrayStream *stream) {
  return ((struct Source *)stream->private_data)->error;
}

static void release_stream(struct ArrowArrayStream *stream) {
  struct Source *source = stream->private_data;
  source->cents.release(&source->cents);
  free(source);
  stream->release = NULL;
}

/* Moves the int64 column `cents` out of a batch, whose rest the caller releases. Returns 0 or an errno. */
int balances(const struct ArrowSchema *schema, struct ArrowArray *batch, struct ArrowArrayStream *out) {
  for (int64_t i = 0; i < schema->n_children; i++) {
    const struct ArrowSchema *field = schema->children[i];
    struct ArrowArray *cents = batch->children[i];
    if (!field->name || strcmp(field->name, "cents")) continue;
    if (strcmp(field->format, "l") || field->dictionary || cents->null_count || batch->null_count) return EINVAL;

    struct Source *source = malloc(sizeof *source);
    if (!source) return ENOMEM;
    int64_t first = batch->offset + cents->offset;
    *source = (struct Source){.cents = *cents, .next = first, .end = first + batch->length};
    cents->release = NULL;
    *out = (struct ArrowArrayStream){get_schema, get_next, get_last_error, release_stream, source};
    return 0;
  }
  return EINVAL;
}
