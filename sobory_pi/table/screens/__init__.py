"""The screens: each thing that the table can ask or show, with its options and its lights."""
