"""BibTeX for the sources that methods, IC models and datasets name, such as "Lin 1998"."""

import re
import unicodedata
from collections.abc import Iterable

from wsdb.tables.for_people import LATEX

# citation | authors | title | journal, "In" a book or "Report of" an institution | volume(number) | pages
# An indented line continues the one before. The year is the citation's, unless the venue ends with another.
SOURCES = """
Adhikari et al. 2015 | Adhikari, A.; Singh, S.; Dutta, A.; Dutta, B. | A novel information theoretic approach for
  finding semantic similarity in WordNet | In Proc. of IEEE Intl. Technical Conference | | 1-6
Agirre et al. 2009 | Agirre, E.; Alfonseca, E.; Hall, K.; Kravalova, J.; Paşca, M.; Soroa, A. | A study on similarity
  and relatedness using distributional and WordNet-based approaches | In Proc. of NAACL-HLT | | 19-27
Al-Mubaid and Nguyen 2009 | Al-Mubaid, H.; Nguyen, H. | Measuring semantic similarity between biomedical concepts
  within multiple ontologies | IEEE Trans. Syst. Man Cybern. | 39(4) | 389-398
Banerjee and Pedersen 2003 | Banerjee, S.; Pedersen, T. | Extended gloss overlaps as a measure of semantic relatedness
  | In Proc. of IJCAI | | 805-810
Ben Aouicha and Hadj Taieb 2016 | Ben Aouicha, M.; Hadj Taieb, M. A. | Computing semantic similarity between
  biomedical concepts using new information content approach | J. Biomed. Inform. | 59 | 258-275
Blanchard et al. 2008 | Blanchard, E.; Harzallah, M.; Kuntz, P. | A generic framework for comparing semantic
  similarities on a subsumption hierarchy | In Proc. of ECAI | | 20-24
Bojanowski et al. 2017 | Bojanowski, P.; Grave, E.; Joulin, A.; Mikolov, T. | Enriching word vectors with subword
  information | Trans. ACL | 5 | 135-146
Bollegala et al. 2007 | Bollegala, D.; Matsuo, Y.; Ishizuka, M. | Measuring semantic similarity between words using web
  search engines | In Proc. of the Intl. Conf. on WWW | |
Bruni et al. 2014 | Bruni, E.; Tran, N.-K.; Baroni, M. | Multimodal distributional semantics
  | J. Artificial Intelligence Res. | 49(1) | 1-47
Cai et al. 2017 | Cai, Y.; Zhang, Q.; Lu, W.; Che, X. | A hybrid approach for measuring semantic similarity based on
  IC-weighted path distance in WordNet | J. Intell. Inf. Syst. | | 1-25
Camacho-Collados et al. 2017 | Camacho-Collados, J.; Pilehvar, M. T.; Collier, N.; Navigli, R. | SemEval-2017 Task 2:
  Multilingual and cross-lingual semantic word similarity | In Proc. of SemEval-2017 | | 15-26
Demšar 2006 | Demšar, J. | Statistical comparisons of classifiers over multiple data sets | J. Mach. Learn. Res.
  | 7 | 1-30
Faruqui et al. 2015 | Faruqui, M.; Dodge, J.; Jauhar, S. K.; Dyer, C.; Hovy, E.; Smith, N. A. | Retrofitting word
  vectors to semantic lexicons | In Proc. of NAACL-HLT | | 1606-1615
Finkelstein et al. 2002 | Finkelstein, L.; Gabrilovich, E.; Matias, Y.; Rivlin, E.; Solan, Z.; Wolfman, G.; Ruppin, E.
  | Placing search in context: the concept revisited | ACM Trans. Inf. Syst. | 20(1) | 116-131
Gao et al. 2015 | Gao, J. B.; Zhang, B. W.; Chen, X. H. | A WordNet-based semantic similarity measurement combining
  edge-counting and information content theory | Eng. Appl. Artif. Intell. | 39 | 80-88
Garla and Brandt 2012 | Garla, V. N.; Brandt, C. | Semantic similarity in the biomedical domain: an evaluation across
  knowledge sources | BMC Bioinformatics | 13 | 261
Gentleman 2005 | Gentleman, R. | Visualizing and distances using GO | Report of Bioconductor | |
Gerz et al. 2016 | Gerz, D.; Vulić, I.; Hill, F.; Reichart, R.; Korhonen, A. | SimVerb-3500: A large-scale evaluation
  set of verb similarity | In Proc. of EMNLP | | 2173-2182
Goikoetxea et al. 2015 | Goikoetxea, J.; Soroa, A.; Agirre, E. | Random walks and neural network language models on
  knowledge bases | In Proc. of NAACL-HLT | | 1434-1439
Goikoetxea et al. 2016 | Goikoetxea, J.; Agirre, E.; Soroa, A. | Single or multiple? Combining word representations
  independently learned from text and WordNet | In Proc. of AAAI | | 2608-2614
Hadj Taieb et al. 2013 | Hadj Taieb, M. A.; Ben Aouicha, M.; Ben Hamadou, A. | A new semantic relatedness measurement
  using WordNet features | Knowl. Inf. Syst., 2014 | 41(2) | 467-497
Hadj Taieb et al. 2014 | Hadj Taieb, M. A.; Ben Aouicha, M.; Ben Hamadou, A. | Ontology-based approach for measuring
  semantic similarity | Eng. Appl. Artif. Intell. | 36 | 238-261
Halawi et al. 2012 | Halawi, G.; Dror, G.; Gabrilovich, E.; Koren, Y. | Large-scale learning of word relatedness with
  constraints | In Proc. of ACM SIGKDD | | 1406-1414
Hampel 1974 | Hampel, F. R. | The influence curve and its role in robust estimation | J. Amer. Statist. Assoc.
  | 69(346) | 383-393
Hao et al. 2011 | Hao, D.; Zuo, W.; Peng, T.; He, F. | An approach for calculating semantic similarity between words
  using WordNet | In Proc. of the Intl. Conf. on Digital Manufacturing Automation | | 177-180
Harispe 2014 | Harispe, S.; Ranwez, S.; Janaqi, S.; Montmain, J. | The semantic measures library and toolkit: fast
  computation of semantic similarity and relatedness using biomedical ontologies | Bioinformatics | 30(5) | 740-742
Hill et al. 2015 | Hill, F.; Reichart, R.; Korhonen, A. | SimLex-999: Evaluating semantic models with (genuine)
  similarity estimation | Comput. Linguist. | 41(4) | 665-695
Hirst and St-Onge 1998 | Hirst, G.; St-Onge, D. | Lexical chains as representations of context for the detection and
  correction of malapropisms | In WordNet: An Electronic Lexical Database | | 305-332
Holm 1979 | Holm, S. | A simple sequentially rejective multiple test procedure | Scand. J. Statist. | 6(2) | 65-70
Huang et al. 2012 | Huang, E. H.; Socher, R.; Manning, C. D.; Ng, A. Y. | Improving word representations via global
  context and multiple word prototypes | In Proc. of the Annual Meeting of the ACL | 1 | 873-882
Jiang and Conrath 1997 | Jiang, J. J.; Conrath, D. W. | Semantic similarity based on corpus statistics and lexical
  taxonomy | In Proc. of Intl. Conf. Research on Computational Linguistics, ROCLING X | | 19-33
Landauer and Dumais 1997 | Landauer, T. K.; Dumais, S. T. | A solution to Plato's problem: The latent semantic analysis
  theory of acquisition, induction, and representation of knowledge | Psychological Review | 104(2) | 211-240
Lastra-Díaz and García-Serrano 2015a | Lastra-Díaz, J. J.; García-Serrano, A. | A novel family of IC-based similarity
  measures with a detailed experimental survey on WordNet | Eng. Appl. Artif. Intell. | 46 | 140-153
Lastra-Díaz and García-Serrano 2015b | Lastra-Díaz, J. J.; García-Serrano, A. | A new family of information content
  models with an experimental survey on WordNet | Knowl.-Based Syst. | 89 | 509-526
Lastra-Díaz and García-Serrano 2016 | Lastra-Díaz, J. J.; García-Serrano, A. | A refinement of the well-founded
  information content models with a very detailed experimental survey on WordNet | Report of UNED | |
Lastra-Díaz et al. 2019 | Lastra-Díaz, J. J.; Goikoetxea, J.; Hadj Taieb, M. A.; García-Serrano, A.; Ben Aouicha, M.;
  Agirre, E. | A reproducible survey on word embeddings and ontology-based methods for word similarity: Linear
  combinations outperform the state of the art | Eng. Appl. Artif. Intell. | 85 | 645-665
Leacock and Chodorow 1998 | Leacock, C.; Chodorow, M. | Combining local context and WordNet similarity for word sense
  identification | In WordNet: An Electronic Lexical Database | | 265-283
Lesk 1986 | Lesk, M. | Automatic sense disambiguation using machine readable dictionaries: How to tell a pine cone from
  an ice cream cone | In Proc. of the Intl. Conf. on Systems Documentation | | 24-26
Leviant and Reichart 2015 | Leviant, I.; Reichart, R. | Separated by an un-common language: Towards judgment language
  informed vector space modeling | arXiv:1508.00106 | |
Levy et al. 2015 | Levy, O.; Goldberg, Y.; Dagan, I. | Improving distributional similarity with lessons learned from
  word embeddings | Trans. ACL | 3 | 211-225
Li et al. 2003 | Li, Y.; Bandar, Z.; McLean, D. | An approach for measuring semantic similarity between words using
  multiple information sources | IEEE Trans. Knowl. Data Eng. | 15(4) | 871-882
Lin 1998 | Lin, D. | An information-theoretic definition of similarity | In Proc. of ICML | | 296-304
Liu et al. 2007 | Liu, X.; Zhou, Y.; Zheng, R. | Measuring semantic similarity in WordNet
  | In Proc. of the Intl. Conf. on Machine Learning and Cybernetics | 6 | 3431-3435
Luong et al. 2013 | Luong, T.; Socher, R.; Manning, C. D. | Better word representations with recursive neural networks
  for morphology | In Proc. of CoNLL | | 104-113
Meng and Gu 2012 | Meng, L.; Gu, J. | A new model for measuring word sense similarity in WordNet
  | In Proc. of the 4th Intl. Conf. on Advanced Communication and Networking | 14 | 18-23
Meng et al. 2012 | Meng, L.; Gu, J.; Zhou, Z. | A new model of information content based on concept's topology for
  measuring semantic similarity in WordNet | Int. J. Grid Distributed Comput. | 5(3) | 81-93
Meng et al. 2014 | Meng, L.; Huang, R.; Gu, J. | Measuring semantic similarity of word pairs using path and information
  content | Intl. J. Future Gener. Commun. Netw. | 7(3) | 183-194
Mikolov et al. 2013 | Mikolov, T.; Chen, K.; Corrado, G.; Dean, J. | Efficient estimation of word representations in
  vector space | arXiv:1301.3781 | |
Miller 1995 | Miller, G. A. | WordNet: A lexical database for English | Commun. ACM | 38(11) | 39-41
Miller and Charles 1991 | Miller, G. A.; Charles, W. G. | Contextual correlates of semantic similarity
  | Lang. Cogn. Process. | 6(1) | 1-28
Mrkšić et al. 2016 | Mrkšić, N.; Ó Séaghdha, D.; Thomson, B.; Gašić, M.; Rojas-Barahona, L.; Su, P.-H.; Vandyke, D.;
  Wen, T.-H.; Young, S. | Counter-fitting word vectors to linguistic constraints | In Proc. of NAACL-HLT | | 142-148
Mrkšić et al. 2017 | Mrkšić, N.; Vulić, I.; Ó Séaghdha, D.; Leviant, I.; Reichart, R.; Gašić, M.; Korhonen, A.; Young,
  S. | Semantic specialisation of distributional word vector spaces using monolingual and cross-lingual constraints |
  Trans. ACL | 5 | 309-324
Patwardhan and Pedersen 2006 | Patwardhan, S.; Pedersen, T. | Using WordNet-based context vectors to estimate the
  semantic relatedness of concepts | In Proc. of the EACL 2006 Workshop Making Sense of Sense | 1501 | 1-8
Pedersen et al. 2007 | Pedersen, T.; Pakhomov, S. V. S.; Patwardhan, S.; Chute, C. G. | Measures of semantic similarity
  and relatedness in the biomedical domain | J. Biomed. Inform. | 40(3) | 288-299
Pekar and Staab 2002 | Pekar, V.; Staab, S. | Taxonomy learning: Factoring the structure of a taxonomy into a semantic
  classification decision | In Proc. of COLING | 1 | 1-7
Pennington et al. 2014 | Pennington, J.; Socher, R.; Manning, C. D. | GloVe: Global vectors for word representation | In
  Proc. of EMNLP | | 1532-1543
Pesquita et al. 2007 | Pesquita, C.; Faria, D.; Bastos, H.; Falcão, A.; Couto, F. | Evaluating GO-based semantic
  similarity measures | In Proc. of the 10th Annual Bio-Ontologies Meeting | | 37-40
Pirró 2009 | Pirró, G. | A semantic similarity metric combining features and intrinsic information content
  | Data Knowl. Eng. | 68(11) | 1289-1308
Pirró and Euzenat 2010 | Pirró, G.; Euzenat, J. | A feature and information theoretic framework for semantic similarity
  and relatedness | In Proc. of ISWC | 6496 | 615-630
Pirró and Seco 2008 | Pirró, G.; Seco, N. | Design, implementation and evaluation of a new semantic similarity metric
  combining features and intrinsic information content | In On the Move to Meaningful Internet Systems: OTM 2008
  | 5332 | 1271-1288
Rada et al. 1989 | Rada, R.; Mili, H.; Bicknell, E.; Blettner, M. | Development and application of a metric on semantic
  nets | IEEE Trans. Syst. Man Cybern. | 19(1) | 17-30
Radinsky et al. 2011 | Radinsky, K.; Agichtein, E.; Gabrilovich, E.; Markovitch, S. | A word at a time: computing word
  relatedness using temporal semantic analysis | In Proc. of the Intl. Conf. on WWW | | 337-346
Reimers and Gurevych 2019 | Reimers, N.; Gurevych, I. | Sentence-BERT: Sentence embeddings using Siamese
  BERT-networks | In Proc. of EMNLP-IJCNLP | | 3982-3992
Resnik 1995 | Resnik, P. | Using information content to evaluate semantic similarity in a taxonomy | In Proc. of IJCAI
  | 1 | 448-453
Rubenstein and Goodenough 1965 | Rubenstein, H.; Goodenough, J. B. | Contextual correlates of synonymy | Commun. ACM
  | 8(10) | 627-633
Sahami and Heilman 2006 | Sahami, M.; Heilman, T. D. | A web-based kernel function for measuring the similarity of short
  text snippets | In Proc. of the Intl. Conf. on WWW | |
Schwartz et al. 2015 | Schwartz, R.; Reichart, R.; Rappoport, A. | Symmetric pattern based word embeddings for improved
  word similarity prediction | In Proc. of CoNLL | | 258-267
Seco et al. 2004 | Seco, N.; Veale, T.; Hayes, J. | An intrinsic information content metric for semantic similarity in
  WordNet | In Proc. of ECAI | 16 | 1089-1094
Stojanovic et al. 2001 | Stojanovic, N.; Maedche, A.; Staab, S.; Studer, R.; Sure, Y. | SEAL: A framework for
  developing SEMantic PortALS | In Proc. of the 1st Intl. Conf. on Knowledge Capture, K-CAP | | 155-162
Szumlanski et al. 2013 | Szumlanski, S. R.; Gomez, F.; Sims, V. K. | A new set of norms for semantic relatedness
  measures | In Proc. of the Annual Meeting of the ACL | 2 | 890-895
Sánchez and Batet 2012 | Sánchez, D.; Batet, M. | A new model to compute the information content of concepts from
  taxonomic knowledge | Int. J. Semantic Web Inf. Syst. | 8(2) | 34-50
Sánchez et al. 2011 | Sánchez, D.; Batet, M.; Isern, D. | Ontology-based information content computation
  | Knowl.-Based Syst. | 24(2) | 297-303
Sánchez et al. 2012 | Sánchez, D.; Batet, M.; Isern, D.; Valls, A. | Ontology-based semantic similarity: A new
  feature-based approach | Expert Syst. Appl. | 39(9) | 7718-7728
Wieting et al. 2015 | Wieting, J.; Bansal, M.; Gimpel, K.; Livescu, K.; Roth, D. | From paraphrase database to
  compositional paraphrase model and back | Trans. ACL | 3 | 345-358
Wu and Palmer 1994 | Wu, Z.; Palmer, M. | Verbs semantics and lexical selection
  | In Proc. of the Annual Meeting of the ACL | | 133-138
Yang and Powers 2006 | Yang, D.; Powers, D. M. | Verb similarity on the taxonomy of WordNet
  | In Proc. of the Intl. WordNet Conf., GWC | | 121-128
Yuan et al. 2013 | Yuan, Q.; Yu, Z.; Wang, K. | A new model of information content for measuring the semantic
  similarity between concepts | In Proc. of the Intl. Conf. on Cloud Computing and Big Data | | 141-146
Zhou et al. 2008a | Zhou, Z.; Wang, Y.; Gu, J. | New model of semantic similarity measuring in WordNet
  | In Proc. of the 3rd Intl. Conf. on Intelligent System and Knowledge Engineering | 1 | 256-261
Zhou et al. 2008b | Zhou, Z.; Wang, Y.; Gu, J. | A new model of information content for semantic similarity in WordNet
  | In Proc. of the Second Intl. Conf. on Future Generation Communication and Networking Symposia | 3 | 85-89
"""
_LINES = SOURCES.strip().replace("\n  ", " ").splitlines()
ENTRIES = {parts[0]: parts[1:] for parts in ([part.strip() for part in line.split("|")] for line in _LINES)}
YEAR = re.compile(r"\b([12]\d{3})[a-z]?$")


def bibliography(citations: Iterable[str]) -> str:
    return "\n".join(bibtex(citation) for citation in sorted(set(citations), key=key_of))


def bibtex(citation: str) -> str:
    """The entry for a citation. One that is not known here gives what its own words say."""
    if citation in ENTRIES:
        kind, fields = _known(citation)
    else:
        # BibTeX counts braces even when they are escaped.
        kind, fields = "misc", {"key": key_of(citation), "note": re.sub("[{}]", "", citation)}
    lines = [f"  {name} = {{{value}}},\n" for name, value in _escaped(fields).items() if value]
    return f"@{kind}{{{key_of(citation)},\n{''.join(lines)}}}\n"


def key_of(citation: str) -> str:
    """'sanchezbatet2012' for 'Sánchez and Batet 2012'."""
    letters = unicodedata.normalize("NFKD", citation.lower())
    return re.sub(r" and | et al\.|[^a-z0-9]", "", letters) or citation.encode().hex()


def _known(citation: str) -> tuple[str, dict[str, str]]:
    authors, title, venue, issue, pages = ENTRIES[citation]
    venue, *printed_in = re.split(r", (?=\d{4}$)", venue)
    volume, _, number = issue.rstrip(")").partition("(")
    if venue.startswith("In "):
        kind, where = "inproceedings", {"booktitle": venue.removeprefix("In ")}
    elif venue.startswith("Report of "):
        kind, where = "techreport", {"institution": venue.removeprefix("Report of ")}
    else:
        kind, where = "article", {"journal": venue}
    year = [*printed_in, *YEAR.findall(citation)][0]
    details = {"year": year, "volume": volume, "number": number, "pages": pages.replace("-", "--")}
    return kind, {"author": authors.replace(";", " and"), "title": title} | where | details


def _escaped(fields: dict[str, str]) -> dict[str, str]:
    escaped = {name: "".join(LATEX.get(letter, letter) for letter in value) for name, value in fields.items()}
    # Braces keep the capitals of WordNet and the like from styles that lower a title's case.
    return escaped | {"title": re.sub(r"\b\w+[A-Z]\w*|\bEnglish\b", r"{\g<0>}", escaped.get("title", ""))}
