"""Where things are in the dissertation, from its table of contents and list of tables.

The scan has no page numbers in its text, so a passage is placed by its section.
"""

SECTIONS = {
    "Abstract": "i-iv",
    "Introduction": "1-45",
    "Expectations": "62",
    "Method": "63-67",
    "Results": "68-90",
    "Summary of Results": "91-94",
    "Discussion of the Results": "94-100",
    "Implications": "100-102",
    "Appendix A": "103",
    "Appendix B": "104",
    "Appendix C": "105-106",
    "Appendix D": "107-109",
    "Appendix E": "110-120",
    "Appendix F": "121-122",
}
TABLES = {
    f"{number}{letter}": first + i
    for number, first in {5: 71, 6: 74, 7: 77, 8: 80, 9: 83, 10: 86, 11: 95}.items()
    for i, letter in enumerate("abc")
}
