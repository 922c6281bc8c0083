extends VBoxContainer
## One line of the statistics: a name, the counts, and a bar split between wins, draws and losses.


func show_tally(title: String, tally: Dictionary) -> void:
	%Title.text = title
	%Counts.text = tr("%d won, %d drawn, %d lost") % [tally.won, tally.drawn, tally.lost]
	for part: Control in %Bar.get_children():
		var count: int = tally[part.name.to_lower()]
		part.visible = count > 0
		part.size_flags_stretch_ratio = count
