/*
 * Produces batches of {id: int64, label: nullable utf8, even: bool}. The row with id n has the label "row n", or
 * null where n is a multiple of 3. Freed memory is overwritten, so that a read after release shows.
 */
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arrow_abi.h"

enum { COLUMNS = 3, MAX_ROWS = 64 };

static atomic_long live;

/* The number of structs that await their release. It goes negative if one is released twice. */
int64_t live_structs(void) { return live; }

static void *acquire(size_t size) {
  live++;
  return calloc(1, size);
}

static void discard(void *memory, size_t size) {
  for (volatile unsigned char *byte = memory; size > 0; size--) *byte++ = 0xEE;
  free(memory);
  live--;
}

struct SchemaStore {
  struct ArrowSchema children[COLUMNS], *pointers[COLUMNS];
};

static void release_schema(struct ArrowSchema *schema) {
  for (int64_t i = 0; i < schema->n_children; i++) {
    if (schema->children[i]->release) schema->children[i]->release(schema->children[i]);
  }
  discard(schema->private_data, sizeof(struct SchemaStore));
  schema->release = NULL;
}

static struct SchemaStore *init_schema(struct ArrowSchema *out, const char *format, const char *name, int64_t flags) {
  struct SchemaStore *store = acquire(sizeof *store);
  *out = (struct ArrowSchema){
      .format = format, .name = name, .flags = flags, .release = release_schema, .private_data = store};
  return store;
}

void produce_schema(struct ArrowSchema *out) {
  struct SchemaStore *store = init_schema(out, "+s", NULL, 0);
  init_schema(&store->children[0], "l", "id", 0);
  init_schema(&store->children[1], "u", "label", ARROW_FLAG_NULLABLE);
  init_schema(&store->children[2], "b", "even", 0);
  for (int i = 0; i < COLUMNS; i++) store->pointers[i] = &store->children[i];
  out->n_children = COLUMNS;
  out->children = store->pointers;
}

struct ArrayStore {
  const void *buffers[3];
  struct ArrowArray children[COLUMNS], *pointers[COLUMNS];
  int64_t ids[MAX_ROWS];
  int32_t offsets[MAX_ROWS + 1];
  uint8_t bits[MAX_ROWS / 8];
  char text[MAX_ROWS * 32];
};

static void release_array(struct ArrowArray *array) {
  for (int64_t i = 0; i < array->n_children; i++) {
    if (array->children[i]->release) array->children[i]->release(array->children[i]);
  }
  discard(array->private_data, sizeof(struct ArrayStore));
  array->release = NULL;
}

static struct ArrayStore *init_array(struct ArrowArray *out, int64_t length, int64_t n_buffers) {
  struct ArrayStore *store = acquire(sizeof *store);
  *out = (struct ArrowArray){.length = length,
                             .n_buffers = n_buffers,
                             .buffers = store->buffers,
                             .release = release_array,
                             .private_data = store};
  return store;
}

/* Produces the ids from `first` on. The first `offset` of them are hidden by the batch's offset. */
void produce_array(struct ArrowArray *out, int64_t first, int64_t offset, int64_t length) {
  int64_t rows = offset + length;
  if (rows > MAX_ROWS) abort();
  struct ArrayStore *batch = init_array(out, length, 1);
  struct ArrayStore *id = init_array(&batch->children[0], rows, 2);
  struct ArrayStore *label = init_array(&batch->children[1], rows, 3);
  struct ArrayStore *even = init_array(&batch->children[2], rows, 2);
  for (int64_t i = 0; i < rows; i++) {
    long long n = first + i;
    int32_t end = label->offsets[i];
    id->ids[i] = n;
    label->offsets[i + 1] = end + (n % 3 ? sprintf(label->text + end, "row %lld", n) : 0);
    label->bits[i / 8] |= (n % 3 != 0) << i % 8;
    even->bits[i / 8] |= (n % 2 == 0) << i % 8;
  }
  id->buffers[1] = id->ids;
  label->buffers[0] = label->bits;
  label->buffers[1] = label->offsets;
  label->buffers[2] = label->text;
  batch->children[1].null_count = -1;
  even->buffers[1] = even->bits;
  for (int i = 0; i < COLUMNS; i++) batch->pointers[i] = &batch->children[i];
  out->offset = offset;
  out->n_children = COLUMNS;
  out->children = batch->pointers;
}

struct StreamStore {
  int64_t next, rows, batch_rows, fails;
};

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
  (void)stream;
  produce_schema(out);
  return 0;
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out) {
  struct StreamStore *store = stream->private_data;
  int64_t left = store->rows - store->next;
  if (left == 0) {
    out->release = NULL;
    return store->fails ? EIO : 0;
  }
  produce_array(out, store->next, 0, left < store->batch_rows ? left : store->batch_rows);
  store->next += out->length;
  return 0;
}

static const char *get_last_error(struct ArrowArrayStream *stream) {
  (void)stream;
  return "the tape tore";
}

static void release_stream(struct ArrowArrayStream *stream) {
  discard(stream->private_data, sizeof(struct StreamStore));
  stream->release = NULL;
}

/* Produces the ids below `rows`, and then the end or, if `fails` is set, an error. */
void produce_stream(struct ArrowArrayStream *out, int64_t rows, int64_t batch_rows, int64_t fails) {
  struct StreamStore *store = acquire(sizeof *store);
  *store = (struct StreamStore){0, rows, batch_rows, fails};
  *out = (struct ArrowArrayStream){get_schema, get_next, get_last_error, release_stream, store};
}
