@tool
class_name TableCover
extends Resource
## A table cover. Save one in `res://app/covers/` and the settings offer it.

## The name that players see. It is translated.
@export var title := ""
## A picture that repeats without a seam. Keep it dark and calm: cards and pale text lie on it.
@export var pattern: Texture2D
## How wide one repeat is on a table 720 units high.
@export_range(16, 2048, 1, "suffix:px") var pattern_width := 256.0
## The strength of a fine, cloth-like grain.
@export_range(0, 1, 0.01) var grain := 0.1
## How much darker the edges of the table are than its middle.
@export_range(0, 1, 0.01) var vignette := 0.45
