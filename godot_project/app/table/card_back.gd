@tool
class_name CardBack
extends Resource
## A card back. Save one in `res://app/backs/` and the settings offer it.

## The name that players see. It is translated.
@export var title := ""
## The whole card: 360 x 504 or the same shape, with transparent corners of radius 24.
@export var texture: Texture2D
