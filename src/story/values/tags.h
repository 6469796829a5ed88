/* Values drawn on nodes and stack entries. A node's pill grows to hold them: what it inherits goes
 * before its name, and its result after. */
#pragma once

#include "story/tree/painter.h"
#include "story/values/commentary.h"

/* In ems: the room for a tag whose text is so wide; none for no text. */
double tag_room(double text_ems);

/* The room that a node needs for its widest tags, if none is longer than `most_ems`. */
double tags_widest_room(const Commentary *commentary, NodeId node, double most_ems);

/* The same for one of the tags that a piece wears after a beat. */
double tag_room_at(const View *view, int piece, TagSide side, int beat);

/* Draws a tag in the middle of `room`, as parts `id` and `id + 1`. */
void tag_draw(const Canvas *canvas, ShapeId id, const Tag *tag, Rect room, double size, Color line);

void painter_draw_tags(const Painter *painter, int index);

/* Makes a piece's tags go the way that the piece does. */
void tags_send_off(const View *before, int piece, int beat, Exit exit, Scene *scene);

/* Sends the values that a beat reads to the one that it computes. */
void tags_fly(const View *before, const View *after, const Moment *moment, Scene *scene);
