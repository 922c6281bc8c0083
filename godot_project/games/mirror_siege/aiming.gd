extends Node
## Shows what a held card would do: its half, its ghost on the lane, and a line of explanation.
##
## Lanes take every drop, and the game sends a refused card back. If a lane turned a card down
## itself, the card would go to the next lane that it overlaps, perhaps as its other half.

## What to tell the player. Empty once no card is held.
signal explained(text: String)

const Field := preload("field/field.gd")

@export var field: Field
@export var run: SiegeRun
@export var performer: CardPerformer


static func half_for(data: DualCardData, lane: int) -> CardData:
	return data.attack if Field.Geometry.leads_to_enemy(lane) else data.defense


func watch(card: Card) -> void:
	card.drag_started.connect(_on_lifted.bind(card))
	card.drop_target_changed.connect(_on_aimed.bind(card))
	card.drag_ended.connect(_on_released.bind(card).unbind(1))
	card.tapped.connect(_on_tapped.bind(card))


## Why the half that was last asked about cannot be played there.
func get_refusal() -> String:
	match run.get_refusal():
		"entrance_taken":
			return tr("That lane's first cell is taken.")
		"wall_taken":
			return tr("That tower already has as good an archer.")
		"full_health":
			return tr("Your castle needs no repair.")
	return tr("That card cannot be played there.")


func _on_lifted(card: Card) -> void:
	var legal: Array[bool] = []
	for lane in field.lanes.size():
		legal.append(performer.can_perform_card(half_for(card.data, lane), lane))
	field.marks.legal = legal


func _on_aimed(pool: Control, card: Card) -> void:
	var lane := field.lanes.find(pool)
	if lane < 0:
		_aim_at_nothing(card)
		explained.emit("")
		return
	var half := half_for(card.data, lane)
	var is_legal := performer.can_perform_card(half, lane)
	(card.get_face() as DualCardFace).active_half = half.card_role
	field.marks.target = lane
	field.show_preview(half if is_legal else null, lane)
	explained.emit(_describe(half) if is_legal else get_refusal())


func _on_released(card: Card) -> void:
	field.marks.legal = []
	_aim_at_nothing(card)


func _aim_at_nothing(card: Card) -> void:
	field.marks.target = -1
	(card.get_face() as DualCardFace).active_half = CardData.ROLE_NONE
	field.show_preview(null)


func _on_tapped(card: Card) -> void:
	explained.emit(tr("Drag the card to a lane: %s attacks, and %s defends.") % _names(card.data))


func _names(data: DualCardData) -> Array[String]:
	return [tr(data.attack.name), tr(data.defense.name)]


func _describe(half: CardData) -> String:
	return tr("%s: %s") % [tr(half.name), tr(half.description)]
