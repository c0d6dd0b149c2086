/* Reports where the C compiler puts each member. */
#include <stddef.h>
#include <stdio.h>

#include "arrow_abi.h"

#define SIZE(type) end += sprintf(end, #type ".size %zu\n", sizeof(struct type))
#define MEMBER(type, member) end += sprintf(end, #type "." #member " %zu\n", offsetof(struct type, member))

const char *layout(void) {
  static char text[2048];
  char *end = text;

  SIZE(ArrowSchema);
  MEMBER(ArrowSchema, format);
  MEMBER(ArrowSchema, name);
  MEMBER(ArrowSchema, metadata);
  MEMBER(ArrowSchema, flags);
  MEMBER(ArrowSchema, n_children);
  MEMBER(ArrowSchema, children);
  MEMBER(ArrowSchema, dictionary);
  MEMBER(ArrowSchema, release);
  MEMBER(ArrowSchema, private_data);

  SIZE(ArrowArray);
  MEMBER(ArrowArray, length);
  MEMBER(ArrowArray, null_count);
  MEMBER(ArrowArray, offset);
  MEMBER(ArrowArray, n_buffers);
  MEMBER(ArrowArray, n_children);
  MEMBER(ArrowArray, buffers);
  MEMBER(ArrowArray, children);
  MEMBER(ArrowArray, dictionary);
  MEMBER(ArrowArray, release);
  MEMBER(ArrowArray, private_data);

  SIZE(ArrowArrayStream);
  MEMBER(ArrowArrayStream, get_schema);
  MEMBER(ArrowArrayStream, get_next);
  MEMBER(ArrowArrayStream, get_last_error);
  MEMBER(ArrowArrayStream, release);
  MEMBER(ArrowArrayStream, private_data);
  return text;
}
