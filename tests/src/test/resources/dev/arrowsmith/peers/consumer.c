/*
 * Moves structs away, prints what they hold and releases them. Every callback runs on a new thread that the JVM has
 * never seen. A breach of the specification is printed between "<<" and ">>".
 */
#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arrow_abi.h"

enum { MAX_BATCHES = 16 };

static char text[1 << 16];
static size_t used;

static void print(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  used += vsnprintf(text + used, sizeof text - used, format, arguments);
  va_end(arguments);
  if (used >= sizeof text) abort();
}

#define EXPECT(condition) ((condition) ? (void)0 : print("<<not %s>>", #condition))

/* The source is filled with garbage, so a producer that relies on a struct's address shows. */
#define MOVE(to, from) (*(to) = *(from), memset(from, 0xEE, sizeof *(from)), (from)->release = NULL)

/* Its stack is the size that the docs say is enough. */
static void on_new_thread(void *(*task)(void *), void *argument) {
  pthread_t thread;
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) || pthread_attr_setstacksize(&attributes, 512 << 10)) abort();
  if (pthread_create(&thread, &attributes, task, argument) || pthread_join(thread, NULL)) abort();
  pthread_attr_destroy(&attributes);
}

#define DEFINE_RELEASE(name, type) \
  static void *name(void *pointer) { \
    struct type *moved = pointer; \
    moved->release(moved); \
    EXPECT(moved->release == NULL); \
    return NULL; \
  }

DEFINE_RELEASE(release_schema, ArrowSchema)
DEFINE_RELEASE(release_array, ArrowArray)
DEFINE_RELEASE(release_stream, ArrowArrayStream)

static int bit(const void *bits, int64_t i) { return ((const uint8_t *)bits)[i / 8] >> i % 8 & 1; }

static const char *print_sized(const char *cursor, const char *before) {
  int32_t size;
  memcpy(&size, cursor, sizeof size);
  print("%s%.*s", before, size, cursor + sizeof size);
  return cursor + sizeof size + size;
}

static void print_schema(const struct ArrowSchema *schema) {
  print("%s%s", schema->format, schema->flags & ARROW_FLAG_NULLABLE ? "?" : "");
  if (schema->metadata) {
    int32_t pairs;
    memcpy(&pairs, schema->metadata, sizeof pairs);
    for (const char *cursor = schema->metadata + sizeof pairs; pairs > 0; pairs--) {
      cursor = print_sized(print_sized(cursor, " "), "=");
    }
  }
  if (schema->dictionary) print(" of %s", schema->dictionary->format);
  for (int64_t i = 0; i < schema->n_children; i++) {
    print("%s%s:", i ? ", " : "(", schema->children[i]->name);
    print_schema(schema->children[i]);
  }
  if (schema->n_children) print(")");
}

static int64_t integer(char format, const void *values, int64_t i) {
  switch (format) {
    case 'b': return bit(values, i);
    case 'c': return ((const int8_t *)values)[i];
    case 's': return ((const int16_t *)values)[i];
    case 'i': return ((const int32_t *)values)[i];
    case 'l': return ((const int64_t *)values)[i];
    default: abort();
  }
}

static void print_values(const struct ArrowSchema *, const struct ArrowArray *, int64_t from, int64_t to);

static void print_value(const struct ArrowSchema *schema, const struct ArrowArray *array, int64_t row) {
  const char *format = schema->format;
  int64_t i = array->offset + row;
  if (array->buffers[0] && !bit(array->buffers[0], i)) {
    print("null");
  } else if (schema->dictionary) {
    print_value(schema->dictionary, array->dictionary, integer(*format, array->buffers[1], i));
  } else if (!strcmp(format, "+s")) {
    for (int64_t child = 0; child < array->n_children; child++) {
      print(child ? " " : "{");
      print_value(schema->children[child], array->children[child], i);
    }
    print("}");
  } else if (!strcmp(format, "+l")) {
    const int32_t *offsets = array->buffers[1];
    print_values(schema->children[0], array->children[0], offsets[i], offsets[i + 1]);
  } else if (!strcmp(format, "u")) {
    const int32_t *offsets = array->buffers[1];
    print("'%.*s'", offsets[i + 1] - offsets[i], (const char *)array->buffers[2] + offsets[i]);
  } else if (!strcmp(format, "g")) {
    print("%g", ((const double *)array->buffers[1])[i]);
  } else {
    print("%" PRId64, integer(*format, array->buffers[1], i));
  }
}

static void print_values(const struct ArrowSchema *schema, const struct ArrowArray *array, int64_t from, int64_t to) {
  print("[");
  for (int64_t row = from; row < to; row++) {
    if (row > from) print(" ");
    print_value(schema, array, row);
  }
  print("]");
}

static void check(const struct ArrowSchema *schema, const struct ArrowArray *array) {
  EXPECT(schema->release && array->release);
  EXPECT(array->n_children == schema->n_children);
  EXPECT(!array->dictionary == !schema->dictionary);
  EXPECT(array->n_buffers == (!strcmp(schema->format, "+s") ? 1 : !strcmp(schema->format, "u") ? 3 : 2));
  int64_t nulls = 0;
  for (int64_t i = 0; array->buffers[0] && i < array->length; i++) nulls += !bit(array->buffers[0], array->offset + i);
  EXPECT(array->null_count == nulls || (array->null_count == -1 && array->buffers[0]));
  for (int64_t i = 0; i < array->n_buffers; i++) EXPECT((uintptr_t)array->buffers[i] % 64 == 0);
  for (int64_t i = 0; i < array->n_children; i++) check(schema->children[i], array->children[i]);
  if (array->dictionary) check(schema->dictionary, array->dictionary);
}

static void print_and_release(const struct ArrowSchema *schema, struct ArrowArray *array) {
  check(schema, array);
  print("\n");
  print_values(schema, array, 0, array->length);
  on_new_thread(release_array, array);
}

/* Returns the schema and the values. With a `child` of 0 or more it keeps that column alone, past its parent. */
const char *consume(struct ArrowSchema *their_schema, struct ArrowArray *their_array, int64_t child) {
  struct ArrowSchema schema, parent_schema;
  struct ArrowArray array, parent_array;
  used = 0;
  MOVE(&schema, their_schema);
  MOVE(&array, their_array);
  if (child >= 0) {
    MOVE(&parent_schema, &schema);
    MOVE(&parent_array, &array);
    MOVE(&schema, parent_schema.children[child]);
    MOVE(&array, parent_array.children[child]);
    on_new_thread(release_schema, &parent_schema);
    on_new_thread(release_array, &parent_array);
  }
  print_schema(&schema);
  print_and_release(&schema, &array);
  on_new_thread(release_schema, &schema);
  return text;
}

struct Reading {
  struct ArrowArrayStream stream;
  struct ArrowSchema schema;
  struct ArrowArray batch;
  int status;
  char error[256];
};

static void *get_schema(void *pointer) {
  struct Reading *reading = pointer;
  if (reading->stream.get_schema(&reading->stream, &reading->schema)) abort();
  return NULL;
}

static void *get_next(void *pointer) {
  struct Reading *reading = pointer;
  memset(&reading->batch, 0xEE, sizeof reading->batch);
  reading->status = reading->stream.get_next(&reading->stream, &reading->batch);
  if (reading->status) {
    snprintf(reading->error, sizeof reading->error, "%s", reading->stream.get_last_error(&reading->stream));
  }
  return NULL;
}

/* Returns the schema, up to `limit` batches and any error. The batches are read after the stream's release. */
const char *consume_stream(struct ArrowArrayStream *their_stream, int64_t limit) {
  struct Reading reading = {0};
  struct ArrowArray batches[MAX_BATCHES];
  int count = 0;
  used = 0;
  MOVE(&reading.stream, their_stream);
  on_new_thread(get_schema, &reading);
  for (; count < limit && count < MAX_BATCHES; count++) {
    on_new_thread(get_next, &reading);
    if (reading.status || !reading.batch.release) break;
    MOVE(&batches[count], &reading.batch);
  }
  on_new_thread(release_stream, &reading.stream);
  print_schema(&reading.schema);
  for (int i = 0; i < count; i++) print_and_release(&reading.schema, &batches[i]);
  if (reading.status) print("\nerror %d: %s", reading.status, reading.error);
  on_new_thread(release_schema, &reading.schema);
  return text;
}
