<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo><sitename>Askmill sample</sitename></siteinfo>
  <page>
    <title>Marie Curie</title><ns>0</ns><id>1</id>
    <revision><text xml:space="preserve">{{Infobox scientist|name=Marie Curie}}
'''Marie Curie''' was a [[scientist]]. Marie Curie was born in [[Warsaw]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Albert Einstein</title><ns>0</ns><id>2</id>
    <revision><text xml:space="preserve">{{Infobox scientist|name=Albert Einstein}}
'''Albert Einstein''' was a [[scientist]]. Albert Einstein was born in [[Ulm]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Niels Bohr</title><ns>0</ns><id>3</id>
    <revision><text xml:space="preserve">{{Infobox scientist|name=Niels Bohr}}
'''Niels Bohr''' was a [[scientist]]. Niels Bohr was born in [[Copenhagen]] and went to school there.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Galileo Galilei</title><ns>0</ns><id>4</id>
    <revision><text xml:space="preserve">{{Infobox scientist|name=Galileo Galilei}}
'''Galileo Galilei''' was a [[scientist]]. Galileo Galilei was born in [[Pisa]].</text></revision>
  </page>
  <page>
    <title>Charles Darwin</title><ns>0</ns><id>5</id>
    <revision><text xml:space="preserve">{{Infobox scientist|name=Charles Darwin}}
'''Charles Darwin''' was a [[scientist]]. Charles Darwin was born in [[Shrewsbury]].</text></revision>
  </page>
  <page>
    <title>Max Planck</title><ns>0</ns><id>6</id>
    <revision><text xml:space="preserve">{{Infobox scientist|name=Max Planck}}
'''Max Planck''' was a [[scientist]]. Max Planck was born in [[Kiel]] and went to school there.&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Enrico Fermi</title><ns>0</ns><id>7</id>
    <revision><text xml:space="preserve">{{Infobox scientist|name=Enrico Fermi}}
'''Enrico Fermi''' was a [[scientist]]. Enrico Fermi was born in [[Rome]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Lise Meitner</title><ns>0</ns><id>8</id>
    <revision><text xml:space="preserve">{{Infobox scientist|name=Lise Meitner}}
'''Lise Meitner''' was a [[scientist]]. Lise Meitner was born in [[Vienna]].</text></revision>
  </page>
  <page>
    <title>Alan Turing</title><ns>0</ns><id>9</id>
    <revision><text xml:space="preserve">{{Infobox scientist|name=Alan Turing}}
'''Alan Turing''' was a [[scientist]]. Alan Turing was born in [[London]] and went to school there.&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Leonhard Euler</title><ns>0</ns><id>10</id>
    <revision><text xml:space="preserve">{{Infobox scientist|name=Leonhard Euler}}
'''Leonhard Euler''' was a [[scientist]]. Leonhard Euler was born in [[Basel]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Alessandro Volta</title><ns>0</ns><id>11</id>
    <revision><text xml:space="preserve">{{Infobox scientist|name=Alessandro Volta}}
'''Alessandro Volta''' was a [[scientist]]. Alessandro Volta was born in [[Como]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>James Clerk Maxwell</title><ns>0</ns><id>12</id>
    <revision><text xml:space="preserve">{{Infobox scientist|name=James Clerk Maxwell}}
'''James Clerk Maxwell''' was a [[scientist]]. James Clerk Maxwell was born in [[Edinburgh]] and went to school there.</text></revision>
  </page>
  <page>
    <title>Wolfgang Amadeus Mozart</title><ns>0</ns><id>13</id>
    <revision><text xml:space="preserve">{{Infobox composer|name=Wolfgang Amadeus Mozart}}
'''Wolfgang Amadeus Mozart''' was a [[composer]]. Wolfgang Amadeus Mozart died in [[Vienna]].</text></revision>
  </page>
  <page>
    <title>Johann Sebastian Bach</title><ns>0</ns><id>14</id>
    <revision><text xml:space="preserve">{{Infobox composer|name=Johann Sebastian Bach}}
'''Johann Sebastian Bach''' was a [[composer]]. Johann Sebastian Bach died in [[Leipzig]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Frédéric Chopin</title><ns>0</ns><id>15</id>
    <revision><text xml:space="preserve">{{Infobox composer|name=Frédéric Chopin}}
'''Frédéric Chopin''' was a [[composer]]. After a long career, Frédéric Chopin died in [[Paris]].</text></revision>
  </page>
  <page>
    <title>Richard Wagner</title><ns>0</ns><id>16</id>
    <revision><text xml:space="preserve">{{Infobox composer|name=Richard Wagner}}
'''Richard Wagner''' was a [[composer]]. Richard Wagner died in [[Venice]].</text></revision>
  </page>
  <page>
    <title>Giuseppe Verdi</title><ns>0</ns><id>17</id>
    <revision><text xml:space="preserve">{{Infobox composer|name=Giuseppe Verdi}}
'''Giuseppe Verdi''' was a [[composer]]. Giuseppe Verdi died in [[Milan]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>George Frideric Handel</title><ns>0</ns><id>18</id>
    <revision><text xml:space="preserve">{{Infobox composer|name=George Frideric Handel}}
'''George Frideric Handel''' was a [[composer]]. After a long career, George Frideric Handel died in [[London]].</text></revision>
  </page>
  <page>
    <title>Antonín Dvořák</title><ns>0</ns><id>19</id>
    <revision><text xml:space="preserve">{{Infobox composer|name=Antonín Dvořák}}
'''Antonín Dvořák''' was a [[composer]]. Antonín Dvořák died in [[Prague]].</text></revision>
  </page>
  <page>
    <title>Edvard Grieg</title><ns>0</ns><id>20</id>
    <revision><text xml:space="preserve">{{Infobox composer|name=Edvard Grieg}}
'''Edvard Grieg''' was a [[composer]]. Edvard Grieg died in [[Bergen]].</text></revision>
  </page>
  <page>
    <title>Giacomo Puccini</title><ns>0</ns><id>21</id>
    <revision><text xml:space="preserve">{{Infobox composer|name=Giacomo Puccini}}
'''Giacomo Puccini''' was a [[composer]]. After a long career, Giacomo Puccini died in [[Brussels]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Claude Debussy</title><ns>0</ns><id>22</id>
    <revision><text xml:space="preserve">{{Infobox composer|name=Claude Debussy}}
'''Claude Debussy''' was a [[composer]]. Claude Debussy died in [[Paris]].</text></revision>
  </page>
  <page>
    <title>Franz Liszt</title><ns>0</ns><id>23</id>
    <revision><text xml:space="preserve">{{Infobox composer|name=Franz Liszt}}
'''Franz Liszt''' was a [[composer]]. Franz Liszt died in [[Bayreuth]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Johannes Brahms</title><ns>0</ns><id>24</id>
    <revision><text xml:space="preserve">{{Infobox composer|name=Johannes Brahms}}
'''Johannes Brahms''' was a [[composer]]. After a long career, Johannes Brahms died in [[Vienna]].</text></revision>
  </page>
  <page>
    <title>Frida Kahlo</title><ns>0</ns><id>25</id>
    <revision><text xml:space="preserve">{{Infobox painter|name=Frida Kahlo}}
'''Frida Kahlo''' was a [[painter]]. Frida Kahlo was a citizen of [[Mexico]].</text></revision>
  </page>
  <page>
    <title>Claude Monet</title><ns>0</ns><id>26</id>
    <revision><text xml:space="preserve">{{Infobox painter|name=Claude Monet}}
'''Claude Monet''' was a [[painter]]. Claude Monet was a citizen of [[France]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Francisco Goya</title><ns>0</ns><id>27</id>
    <revision><text xml:space="preserve">{{Infobox painter|name=Francisco Goya}}
'''Francisco Goya''' was a [[painter]]. Francisco Goya was a painter from [[Spain]].</text></revision>
  </page>
  <page>
    <title>Edvard Munch</title><ns>0</ns><id>28</id>
    <revision><text xml:space="preserve">{{Infobox painter|name=Edvard Munch}}
'''Edvard Munch''' was a [[painter]]. Edvard Munch was a citizen of [[Norway]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Gustav Klimt</title><ns>0</ns><id>29</id>
    <revision><text xml:space="preserve">{{Infobox painter|name=Gustav Klimt}}
'''Gustav Klimt''' was a [[painter]]. Gustav Klimt was a citizen of [[Austria]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>René Magritte</title><ns>0</ns><id>30</id>
    <revision><text xml:space="preserve">{{Infobox painter|name=René Magritte}}
'''René Magritte''' was a [[painter]]. René Magritte was a painter from [[Belgium]].</text></revision>
  </page>
  <page>
    <title>Diego Rivera</title><ns>0</ns><id>31</id>
    <revision><text xml:space="preserve">{{Infobox painter|name=Diego Rivera}}
'''Diego Rivera''' was a [[painter]]. Diego Rivera was a citizen of [[Mexico]].</text></revision>
  </page>
  <page>
    <title>Paul Cézanne</title><ns>0</ns><id>32</id>
    <revision><text xml:space="preserve">{{Infobox painter|name=Paul Cézanne}}
'''Paul Cézanne''' was a [[painter]]. Paul Cézanne was a citizen of [[France]].</text></revision>
  </page>
  <page>
    <title>Joan Miró</title><ns>0</ns><id>33</id>
    <revision><text xml:space="preserve">{{Infobox painter|name=Joan Miró}}
'''Joan Miró''' was a [[painter]]. Joan Miró was a painter from [[Spain]].</text></revision>
  </page>
  <page>
    <title>Emily Carr</title><ns>0</ns><id>34</id>
    <revision><text xml:space="preserve">{{Infobox painter|name=Emily Carr}}
'''Emily Carr''' was a [[painter]]. Emily Carr was a citizen of [[Canada]].</text></revision>
  </page>
  <page>
    <title>Fernando Botero</title><ns>0</ns><id>35</id>
    <revision><text xml:space="preserve">{{Infobox painter|name=Fernando Botero}}
'''Fernando Botero''' was a [[painter]]. Fernando Botero was a citizen of [[Colombia]].</text></revision>
  </page>
  <page>
    <title>Tarsila do Amaral</title><ns>0</ns><id>36</id>
    <revision><text xml:space="preserve">{{Infobox painter|name=Tarsila do Amaral}}
'''Tarsila do Amaral''' was a [[painter]]. Tarsila do Amaral was a painter from [[Brazil]].</text></revision>
  </page>
  <page>
    <title>Pride and Prejudice</title><ns>0</ns><id>37</id>
    <revision><text xml:space="preserve">{{Infobox novel|name=Pride and Prejudice}}
'''Pride and Prejudice''' is a [[novel]]. Pride and Prejudice was written by [[Jane Austen]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Moby-Dick</title><ns>0</ns><id>38</id>
    <revision><text xml:space="preserve">{{Infobox novel|name=Moby-Dick}}
'''Moby-Dick''' is a [[novel]]. Moby-Dick was written by [[Herman Melville]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>War and Peace</title><ns>0</ns><id>39</id>
    <revision><text xml:space="preserve">{{Infobox novel|name=War and Peace}}
'''War and Peace''' is a [[novel]]. War and Peace is a novel written by [[Leo Tolstoy]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Don Quixote</title><ns>0</ns><id>40</id>
    <revision><text xml:space="preserve">{{Infobox novel|name=Don Quixote}}
'''Don Quixote''' is a [[novel]]. Don Quixote was written by [[Miguel de Cervantes]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Frankenstein</title><ns>0</ns><id>41</id>
    <revision><text xml:space="preserve">{{Infobox novel|name=Frankenstein}}
'''Frankenstein''' is a [[novel]]. Frankenstein was written by [[Mary Shelley]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Things Fall Apart</title><ns>0</ns><id>42</id>
    <revision><text xml:space="preserve">{{Infobox novel|name=Things Fall Apart}}
'''Things Fall Apart''' is a [[novel]]. Things Fall Apart is a novel written by [[Chinua Achebe]].</text></revision>
  </page>
  <page>
    <title>Beloved</title><ns>0</ns><id>43</id>
    <revision><text xml:space="preserve">{{Infobox novel|name=Beloved}}
'''Beloved''' is a [[novel]]. Beloved was written by [[Toni Morrison]].</text></revision>
  </page>
  <page>
    <title>Madame Bovary</title><ns>0</ns><id>44</id>
    <revision><text xml:space="preserve">{{Infobox novel|name=Madame Bovary}}
'''Madame Bovary''' is a [[novel]]. Madame Bovary was written by [[Gustave Flaubert]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Dracula</title><ns>0</ns><id>45</id>
    <revision><text xml:space="preserve">{{Infobox novel|name=Dracula}}
'''Dracula''' is a [[novel]]. Dracula is a novel written by [[Bram Stoker]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Middlemarch</title><ns>0</ns><id>46</id>
    <revision><text xml:space="preserve">{{Infobox novel|name=Middlemarch}}
'''Middlemarch''' is a [[novel]]. Middlemarch was written by [[George Eliot]].</text></revision>
  </page>
  <page>
    <title>The Trial</title><ns>0</ns><id>47</id>
    <revision><text xml:space="preserve">{{Infobox novel|name=The Trial}}
'''The Trial''' is a [[novel]]. The Trial was written by [[Franz Kafka]].</text></revision>
  </page>
  <page>
    <title>Jane Eyre</title><ns>0</ns><id>48</id>
    <revision><text xml:space="preserve">{{Infobox novel|name=Jane Eyre}}
'''Jane Eyre''' is a [[novel]]. Jane Eyre is a novel written by [[Charlotte Brontë]].</text></revision>
  </page>
  <page>
    <title>Charles Dickens</title><ns>0</ns><id>49</id>
    <revision><text xml:space="preserve">{{Infobox writer|name=Charles Dickens}}
'''Charles Dickens''' was a [[writer]]. Charles Dickens wrote [[Great Expectations]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Virginia Woolf</title><ns>0</ns><id>50</id>
    <revision><text xml:space="preserve">{{Infobox writer|name=Virginia Woolf}}
'''Virginia Woolf''' was a [[writer]]. Virginia Woolf wrote [[Mrs Dalloway]].</text></revision>
  </page>
  <page>
    <title>George Orwell</title><ns>0</ns><id>51</id>
    <revision><text xml:space="preserve">{{Infobox writer|name=George Orwell}}
'''George Orwell''' was a [[writer]]. George Orwell wrote [[Animal Farm]] and several other books.</text></revision>
  </page>
  <page>
    <title>Victor Hugo</title><ns>0</ns><id>52</id>
    <revision><text xml:space="preserve">{{Infobox writer|name=Victor Hugo}}
'''Victor Hugo''' was a [[writer]]. Victor Hugo wrote [[Les Misérables]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>James Joyce</title><ns>0</ns><id>53</id>
    <revision><text xml:space="preserve">{{Infobox writer|name=James Joyce}}
'''James Joyce''' was a [[writer]]. James Joyce wrote [[Ulysses]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Jane Austen</title><ns>0</ns><id>54</id>
    <revision><text xml:space="preserve">{{Infobox writer|name=Jane Austen}}
'''Jane Austen''' was a [[writer]]. Jane Austen wrote [[Emma]] and several other books.</text></revision>
  </page>
  <page>
    <title>Leo Tolstoy</title><ns>0</ns><id>55</id>
    <revision><text xml:space="preserve">{{Infobox writer|name=Leo Tolstoy}}
'''Leo Tolstoy''' was a [[writer]]. Leo Tolstoy wrote [[Anna Karenina]].</text></revision>
  </page>
  <page>
    <title>Albert Camus</title><ns>0</ns><id>56</id>
    <revision><text xml:space="preserve">{{Infobox writer|name=Albert Camus}}
'''Albert Camus''' was a [[writer]]. Albert Camus wrote [[The Plague]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Jules Verne</title><ns>0</ns><id>57</id>
    <revision><text xml:space="preserve">{{Infobox writer|name=Jules Verne}}
'''Jules Verne''' was a [[writer]]. Jules Verne wrote [[The Mysterious Island]] and several other books.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Joseph Conrad</title><ns>0</ns><id>58</id>
    <revision><text xml:space="preserve">{{Infobox writer|name=Joseph Conrad}}
'''Joseph Conrad''' was a [[writer]]. Joseph Conrad wrote [[Lord Jim]].</text></revision>
  </page>
  <page>
    <title>Thomas Mann</title><ns>0</ns><id>59</id>
    <revision><text xml:space="preserve">{{Infobox writer|name=Thomas Mann}}
'''Thomas Mann''' was a [[writer]]. Thomas Mann wrote [[Buddenbrooks]].</text></revision>
  </page>
  <page>
    <title>Edith Wharton</title><ns>0</ns><id>60</id>
    <revision><text xml:space="preserve">{{Infobox writer|name=Edith Wharton}}
'''Edith Wharton''' was a [[writer]]. Edith Wharton wrote [[Ethan Frome]] and several other books.&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Seven Samurai</title><ns>0</ns><id>61</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Seven Samurai}}
'''Seven Samurai''' is a [[film]]. Seven Samurai was directed by [[Akira Kurosawa]].{{citation needed}} Seven Samurai was filmed in [[Japanese]].</text></revision>
  </page>
  <page>
    <title>Vertigo</title><ns>0</ns><id>62</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Vertigo}}
'''Vertigo''' is a [[film]]. Vertigo was directed by [[Alfred Hitchcock]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Jaws</title><ns>0</ns><id>63</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Jaws}}
'''Jaws''' is a [[film]]. Jaws is a film directed by [[Steven Spielberg]].</text></revision>
  </page>
  <page>
    <title>Metropolis</title><ns>0</ns><id>64</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Metropolis}}
'''Metropolis''' is a [[film]]. Metropolis was directed by [[Fritz Lang]].</text></revision>
  </page>
  <page>
    <title>Spirited Away</title><ns>0</ns><id>65</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Spirited Away}}
'''Spirited Away''' is a [[film]]. Spirited Away was directed by [[Hayao Miyazaki]].</text></revision>
  </page>
  <page>
    <title>The Piano</title><ns>0</ns><id>66</id>
    <revision><text xml:space="preserve">{{Infobox film|name=The Piano}}
'''The Piano''' is a [[film]]. The Piano is a film directed by [[Jane Campion]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Parasite</title><ns>0</ns><id>67</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Parasite}}
'''Parasite''' is a [[film]]. Parasite was directed by [[Bong Joon-ho]]. Parasite was filmed in [[Korean]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Citizen Kane</title><ns>0</ns><id>68</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Citizen Kane}}
'''Citizen Kane''' is a [[film]]. Citizen Kane was directed by [[Orson Welles]].</text></revision>
  </page>
  <page>
    <title>La Strada</title><ns>0</ns><id>69</id>
    <revision><text xml:space="preserve">{{Infobox film|name=La Strada}}
'''La Strada''' is a [[film]]. La Strada is a film directed by [[Federico Fellini]]. La Strada was filmed in [[Italian]] and subtitled abroad.&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Pather Panchali</title><ns>0</ns><id>70</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Pather Panchali}}
'''Pather Panchali''' is a [[film]]. Pather Panchali was directed by [[Satyajit Ray]].{{citation needed}} Pather Panchali was filmed in [[Bengali]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Alien</title><ns>0</ns><id>71</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Alien}}
'''Alien''' is a [[film]]. Alien was directed by [[Ridley Scott]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Tokyo Story</title><ns>0</ns><id>72</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Tokyo Story}}
'''Tokyo Story''' is a [[film]]. Tokyo Story is a film directed by [[Yasujirō Ozu]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Akira Kurosawa</title><ns>0</ns><id>73</id>
    <revision><text xml:space="preserve">{{Infobox director|name=Akira Kurosawa}}
'''Akira Kurosawa''' was a [[director]]. Akira Kurosawa directed [[Rashomon]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Alfred Hitchcock</title><ns>0</ns><id>74</id>
    <revision><text xml:space="preserve">{{Infobox director|name=Alfred Hitchcock}}
'''Alfred Hitchcock''' was a [[director]]. Alfred Hitchcock directed [[Psycho]].</text></revision>
  </page>
  <page>
    <title>Steven Spielberg</title><ns>0</ns><id>75</id>
    <revision><text xml:space="preserve">{{Infobox director|name=Steven Spielberg}}
'''Steven Spielberg''' is a [[director]]. Steven Spielberg directed [[Jurassic Park]], which critics still admire.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Stanley Kubrick</title><ns>0</ns><id>76</id>
    <revision><text xml:space="preserve">{{Infobox director|name=Stanley Kubrick}}
'''Stanley Kubrick''' was a [[director]]. Stanley Kubrick directed [[The Shining]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Ingmar Bergman</title><ns>0</ns><id>77</id>
    <revision><text xml:space="preserve">{{Infobox director|name=Ingmar Bergman}}
'''Ingmar Bergman''' was a [[director]]. Ingmar Bergman directed [[Wild Strawberries]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Sofia Coppola</title><ns>0</ns><id>78</id>
    <revision><text xml:space="preserve">{{Infobox director|name=Sofia Coppola}}
'''Sofia Coppola''' is a [[director]]. Sofia Coppola directed [[Lost in Translation]], which critics still admire.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Ridley Scott</title><ns>0</ns><id>79</id>
    <revision><text xml:space="preserve">{{Infobox director|name=Ridley Scott}}
'''Ridley Scott''' is a [[director]]. Ridley Scott directed [[Blade Runner]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Billy Wilder</title><ns>0</ns><id>80</id>
    <revision><text xml:space="preserve">{{Infobox director|name=Billy Wilder}}
'''Billy Wilder''' was a [[director]]. Billy Wilder directed [[Sunset Boulevard]].</text></revision>
  </page>
  <page>
    <title>Kathryn Bigelow</title><ns>0</ns><id>81</id>
    <revision><text xml:space="preserve">{{Infobox director|name=Kathryn Bigelow}}
'''Kathryn Bigelow''' is a [[director]]. Kathryn Bigelow directed [[The Hurt Locker]], which critics still admire.</text></revision>
  </page>
  <page>
    <title>David Lean</title><ns>0</ns><id>82</id>
    <revision><text xml:space="preserve">{{Infobox director|name=David Lean}}
'''David Lean''' was a [[director]]. David Lean directed [[Lawrence of Arabia]].</text></revision>
  </page>
  <page>
    <title>Ang Lee</title><ns>0</ns><id>83</id>
    <revision><text xml:space="preserve">{{Infobox director|name=Ang Lee}}
'''Ang Lee''' is a [[director]]. Ang Lee directed [[Life of Pi]].</text></revision>
  </page>
  <page>
    <title>Martin Scorsese</title><ns>0</ns><id>84</id>
    <revision><text xml:space="preserve">{{Infobox director|name=Martin Scorsese}}
'''Martin Scorsese''' is a [[director]]. Martin Scorsese directed [[Taxi Driver]], which critics still admire.&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Amélie</title><ns>0</ns><id>85</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Amélie}}
'''Amélie''' is a [[film]]. Amélie was filmed in [[French]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Wild Strawberries</title><ns>0</ns><id>86</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Wild Strawberries}}
'''Wild Strawberries''' is a [[film]]. Wild Strawberries was filmed in [[Swedish]] and subtitled abroad.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>City of God</title><ns>0</ns><id>87</id>
    <revision><text xml:space="preserve">{{Infobox film|name=City of God}}
'''City of God''' is a [[film]]. City of God was filmed in [[Portuguese]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Run Lola Run</title><ns>0</ns><id>88</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Run Lola Run}}
'''Run Lola Run''' is a [[film]]. Run Lola Run was filmed in [[German]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Volver</title><ns>0</ns><id>89</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Volver}}
'''Volver''' is a [[film]]. Volver was filmed in [[Spanish]] and subtitled abroad.&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Rashomon</title><ns>0</ns><id>90</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Rashomon}}
'''Rashomon''' is a [[film]]. Rashomon was filmed in [[Japanese]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>A Separation</title><ns>0</ns><id>91</id>
    <revision><text xml:space="preserve">{{Infobox film|name=A Separation}}
'''A Separation''' is a [[film]]. A Separation was filmed in [[Persian]].</text></revision>
  </page>
  <page>
    <title>Bicycle Thieves</title><ns>0</ns><id>92</id>
    <revision><text xml:space="preserve">{{Infobox film|name=Bicycle Thieves}}
'''Bicycle Thieves''' is a [[film]]. Bicycle Thieves was filmed in [[Italian]] and subtitled abroad.</text></revision>
  </page>
  <page>
    <title>France</title><ns>0</ns><id>93</id>
    <revision><text xml:space="preserve">{{Infobox country|name=France}}
'''France''' is a [[country]]. [[Paris]] is the capital of France.{{citation needed}} The currency of France is the [[euro]]. The official language of France is [[French]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Kenya</title><ns>0</ns><id>94</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Kenya}}
'''Kenya''' is a [[country]]. [[Nairobi]] is the capital of Kenya.&lt;ref&gt;Sample reference.&lt;/ref&gt; The [[shilling]] is the currency of Kenya.</text></revision>
  </page>
  <page>
    <title>Peru</title><ns>0</ns><id>95</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Peru}}
'''Peru''' is a [[country]]. The capital of Peru is [[Lima]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Japan</title><ns>0</ns><id>96</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Japan}}
'''Japan''' is a [[country]]. [[Tokyo]] is the capital of Japan. The [[yen]] is the currency of Japan.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Norway</title><ns>0</ns><id>97</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Norway}}
'''Norway''' is a [[country]]. [[Oslo]] is the capital of Norway. The [[krone]] is the currency of Norway.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Canada</title><ns>0</ns><id>98</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Canada}}
'''Canada''' is a [[country]]. The capital of Canada is [[Ottawa]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Egypt</title><ns>0</ns><id>99</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Egypt}}
'''Egypt''' is a [[country]]. [[Cairo]] is the capital of Egypt. The official language of Egypt is [[Arabic]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Austria</title><ns>0</ns><id>100</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Austria}}
'''Austria''' is a [[country]]. [[Vienna]] is the capital of Austria.&lt;ref&gt;Sample reference.&lt;/ref&gt; [[German]] is the language of Austria.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Poland</title><ns>0</ns><id>101</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Poland}}
'''Poland''' is a [[country]]. The capital of Poland is [[Warsaw]]. The currency of Poland is the [[złoty]].</text></revision>
  </page>
  <page>
    <title>Colombia</title><ns>0</ns><id>102</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Colombia}}
'''Colombia''' is a [[country]]. [[Bogotá]] is the capital of Colombia.{{citation needed}} [[Spanish]] is the language of Colombia.&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Thailand</title><ns>0</ns><id>103</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Thailand}}
'''Thailand''' is a [[country]]. [[Bangkok]] is the capital of Thailand. The [[baht]] is the currency of Thailand.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Spain</title><ns>0</ns><id>104</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Spain}}
'''Spain''' is a [[country]]. The capital of Spain is [[Madrid]].&lt;ref&gt;Sample reference.&lt;/ref&gt; The currency of Spain is the [[euro]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>India</title><ns>0</ns><id>105</id>
    <revision><text xml:space="preserve">{{Infobox country|name=India}}
'''India''' is a [[country]]. The [[rupee]] is the currency of India.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Mexico</title><ns>0</ns><id>106</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Mexico}}
'''Mexico''' is a [[country]]. The [[peso]] is the currency of Mexico.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Hungary</title><ns>0</ns><id>107</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Hungary}}
'''Hungary''' is a [[country]]. The currency of Hungary is the [[forint]].</text></revision>
  </page>
  <page>
    <title>Nigeria</title><ns>0</ns><id>108</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Nigeria}}
'''Nigeria''' is a [[country]]. The [[naira]] is the currency of Nigeria.</text></revision>
  </page>
  <page>
    <title>Ghana</title><ns>0</ns><id>109</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Ghana}}
'''Ghana''' is a [[country]]. The [[cedi]] is the currency of Ghana.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Brazil</title><ns>0</ns><id>110</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Brazil}}
'''Brazil''' is a [[country]]. [[Portuguese]] is the language of Brazil.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Iran</title><ns>0</ns><id>111</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Iran}}
'''Iran''' is a [[country]]. [[Persian]] is the language of Iran.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Bangladesh</title><ns>0</ns><id>112</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Bangladesh}}
'''Bangladesh''' is a [[country]]. [[Bengali]] is the language of Bangladesh.</text></revision>
  </page>
  <page>
    <title>Senegal</title><ns>0</ns><id>113</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Senegal}}
'''Senegal''' is a [[country]]. [[French]] is the language of Senegal.</text></revision>
  </page>
  <page>
    <title>Angola</title><ns>0</ns><id>114</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Angola}}
'''Angola''' is a [[country]]. The official language of Angola is [[Portuguese]].</text></revision>
  </page>
  <page>
    <title>Sweden</title><ns>0</ns><id>115</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Sweden}}
'''Sweden''' is a [[country]]. [[Swedish]] is the language of Sweden.</text></revision>
  </page>
  <page>
    <title>Italy</title><ns>0</ns><id>116</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Italy}}
'''Italy''' is a [[country]]. [[Italian]] is the language of Italy.</text></revision>
  </page>
  <page>
    <title>Jordan</title><ns>0</ns><id>117</id>
    <revision><text xml:space="preserve">{{Infobox country|name=Jordan}}
'''Jordan''' is a [[country]]. The official language of Jordan is [[Arabic]].</text></revision>
  </page>
  <page>
    <title>Nile</title><ns>0</ns><id>118</id>
    <revision><text xml:space="preserve">{{Infobox river|name=Nile}}
The '''Nile''' is a [[river]]. The Nile flows into the [[Mediterranean Sea]]. It is about {{convert|6650|km|mi}} long.</text></revision>
  </page>
  <page>
    <title>Danube</title><ns>0</ns><id>119</id>
    <revision><text xml:space="preserve">{{Infobox river|name=Danube}}
The '''Danube''' is a [[river]]. The Danube flows into the [[Black Sea]].&lt;ref&gt;Sample reference.&lt;/ref&gt; It passes through {{nowrap|ten countries}}.</text></revision>
  </page>
  <page>
    <title>Rhine</title><ns>0</ns><id>120</id>
    <revision><text xml:space="preserve">{{Infobox river|name=Rhine}}
The '''Rhine''' is a [[river]]. The Rhine flows into the [[North Sea]] after a long course.&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Volga</title><ns>0</ns><id>121</id>
    <revision><text xml:space="preserve">{{Infobox river|name=Volga}}
The '''Volga''' is a [[river]]. The Volga flows into the [[Caspian Sea]].</text></revision>
  </page>
  <page>
    <title>Amazon</title><ns>0</ns><id>122</id>
    <revision><text xml:space="preserve">{{Infobox river|name=Amazon}}
The '''Amazon''' is a [[river]]. The Amazon flows into the [[Atlantic Ocean]].</text></revision>
  </page>
  <page>
    <title>Ganges</title><ns>0</ns><id>123</id>
    <revision><text xml:space="preserve">{{Infobox river|name=Ganges}}
The '''Ganges''' is a [[river]]. The Ganges flows into the [[Bay of Bengal]] after a long course.&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Thames</title><ns>0</ns><id>124</id>
    <revision><text xml:space="preserve">{{Infobox river|name=Thames}}
The '''Thames''' is a [[river]]. The Thames flows into the [[North Sea]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Vistula</title><ns>0</ns><id>125</id>
    <revision><text xml:space="preserve">{{Infobox river|name=Vistula}}
The '''Vistula''' is a [[river]]. The Vistula flows into the [[Baltic Sea]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Indus</title><ns>0</ns><id>126</id>
    <revision><text xml:space="preserve">{{Infobox river|name=Indus}}
The '''Indus''' is a [[river]]. The Indus flows into the [[Arabian Sea]] after a long course.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Zambezi</title><ns>0</ns><id>127</id>
    <revision><text xml:space="preserve">{{Infobox river|name=Zambezi}}
The '''Zambezi''' is a [[river]]. The Zambezi flows into the [[Indian Ocean]].</text></revision>
  </page>
  <page>
    <title>Seine</title><ns>0</ns><id>128</id>
    <revision><text xml:space="preserve">{{Infobox river|name=Seine}}
The '''Seine''' is a [[river]]. The Seine flows into the [[English Channel]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Mekong</title><ns>0</ns><id>129</id>
    <revision><text xml:space="preserve">{{Infobox river|name=Mekong}}
The '''Mekong''' is a [[river]]. The Mekong flows into the [[South China Sea]] after a long course.&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Mount Everest</title><ns>0</ns><id>130</id>
    <revision><text xml:space="preserve">{{Infobox mountain|name=Mount Everest}}
'''Mount Everest''' is a [[mountain]]. Mount Everest is a peak in the [[Himalayas]].{{citation needed}} It is {{convert|8849|m|ft}} high.</text></revision>
  </page>
  <page>
    <title>Mont Blanc</title><ns>0</ns><id>131</id>
    <revision><text xml:space="preserve">{{Infobox mountain|name=Mont Blanc}}
'''Mont Blanc''' is a [[mountain]]. Mont Blanc is a peak in the [[Alps]].</text></revision>
  </page>
  <page>
    <title>Aconcagua</title><ns>0</ns><id>132</id>
    <revision><text xml:space="preserve">{{Infobox mountain|name=Aconcagua}}
'''Aconcagua''' is a [[mountain]]. Aconcagua is a peak of the [[Andes]].</text></revision>
  </page>
  <page>
    <title>K2</title><ns>0</ns><id>133</id>
    <revision><text xml:space="preserve">{{Infobox mountain|name=K2}}
'''K2''' is a [[mountain]]. K2 is a peak in the [[Karakoram]].</text></revision>
  </page>
  <page>
    <title>Matterhorn</title><ns>0</ns><id>134</id>
    <revision><text xml:space="preserve">{{Infobox mountain|name=Matterhorn}}
'''Matterhorn''' is a [[mountain]]. Matterhorn is a peak in the [[Alps]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Mount Elbrus</title><ns>0</ns><id>135</id>
    <revision><text xml:space="preserve">{{Infobox mountain|name=Mount Elbrus}}
'''Mount Elbrus''' is a [[mountain]]. Mount Elbrus is a peak of the [[Caucasus]].</text></revision>
  </page>
  <page>
    <title>Aneto</title><ns>0</ns><id>136</id>
    <revision><text xml:space="preserve">{{Infobox mountain|name=Aneto}}
'''Aneto''' is a [[mountain]]. Aneto is a peak in the [[Pyrenees]].</text></revision>
  </page>
  <page>
    <title>Chimborazo</title><ns>0</ns><id>137</id>
    <revision><text xml:space="preserve">{{Infobox mountain|name=Chimborazo}}
'''Chimborazo''' is a [[mountain]]. Chimborazo is a peak in the [[Andes]].</text></revision>
  </page>
  <page>
    <title>Annapurna</title><ns>0</ns><id>138</id>
    <revision><text xml:space="preserve">{{Infobox mountain|name=Annapurna}}
'''Annapurna''' is a [[mountain]]. Annapurna is a peak of the [[Himalayas]].</text></revision>
  </page>
  <page>
    <title>Toubkal</title><ns>0</ns><id>139</id>
    <revision><text xml:space="preserve">{{Infobox mountain|name=Toubkal}}
'''Toubkal''' is a [[mountain]]. Toubkal is a peak in the [[Atlas Mountains]].</text></revision>
  </page>
  <page>
    <title>Mount Rainier</title><ns>0</ns><id>140</id>
    <revision><text xml:space="preserve">{{Infobox mountain|name=Mount Rainier}}
'''Mount Rainier''' is a [[mountain]]. Mount Rainier is a peak in the [[Cascades]].</text></revision>
  </page>
  <page>
    <title>Eiger</title><ns>0</ns><id>141</id>
    <revision><text xml:space="preserve">{{Infobox mountain|name=Eiger}}
'''Eiger''' is a [[mountain]]. Eiger is a peak of the [[Alps]].</text></revision>
  </page>
  <page>
    <title>Sydney Opera House</title><ns>0</ns><id>142</id>
    <revision><text xml:space="preserve">{{Infobox building|name=Sydney Opera House}}
'''Sydney Opera House''' is a [[building]]. Sydney Opera House was designed by [[Jørn Utzon]].</text></revision>
  </page>
  <page>
    <title>Fallingwater</title><ns>0</ns><id>143</id>
    <revision><text xml:space="preserve">{{Infobox building|name=Fallingwater}}
'''Fallingwater''' is a [[building]]. Fallingwater was designed by [[Frank Lloyd Wright]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Casa Milà</title><ns>0</ns><id>144</id>
    <revision><text xml:space="preserve">{{Infobox building|name=Casa Milà}}
'''Casa Milà''' is a [[building]]. Casa Milà is a building designed by [[Antoni Gaudí]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Villa Savoye</title><ns>0</ns><id>145</id>
    <revision><text xml:space="preserve">{{Infobox building|name=Villa Savoye}}
'''Villa Savoye''' is a [[building]]. Villa Savoye was designed by [[Le Corbusier]].</text></revision>
  </page>
  <page>
    <title>St Paul's Cathedral</title><ns>0</ns><id>146</id>
    <revision><text xml:space="preserve">{{Infobox building|name=St Paul's Cathedral}}
'''St Paul's Cathedral''' is a [[building]]. St Paul's Cathedral was designed by [[Christopher Wren]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Heydar Aliyev Center</title><ns>0</ns><id>147</id>
    <revision><text xml:space="preserve">{{Infobox building|name=Heydar Aliyev Center}}
'''Heydar Aliyev Center''' is a [[building]]. Heydar Aliyev Center is a building designed by [[Zaha Hadid]].</text></revision>
  </page>
  <page>
    <title>Finlandia Hall</title><ns>0</ns><id>148</id>
    <revision><text xml:space="preserve">{{Infobox building|name=Finlandia Hall}}
'''Finlandia Hall''' is a [[building]]. Finlandia Hall was designed by [[Alvar Aalto]].</text></revision>
  </page>
  <page>
    <title>Walt Disney Concert Hall</title><ns>0</ns><id>149</id>
    <revision><text xml:space="preserve">{{Infobox building|name=Walt Disney Concert Hall}}
'''Walt Disney Concert Hall''' is a [[building]]. Walt Disney Concert Hall was designed by [[Frank Gehry]].</text></revision>
  </page>
  <page>
    <title>Palais Garnier</title><ns>0</ns><id>150</id>
    <revision><text xml:space="preserve">{{Infobox building|name=Palais Garnier}}
'''Palais Garnier''' is a [[building]]. Palais Garnier is a building designed by [[Charles Garnier]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Habitat 67</title><ns>0</ns><id>151</id>
    <revision><text xml:space="preserve">{{Infobox building|name=Habitat 67}}
'''Habitat 67''' is a [[building]]. Habitat 67 was designed by [[Moshe Safdie]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Chrysler Building</title><ns>0</ns><id>152</id>
    <revision><text xml:space="preserve">{{Infobox building|name=Chrysler Building}}
'''Chrysler Building''' is a [[building]]. Chrysler Building was designed by [[William Van Alen]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Monticello</title><ns>0</ns><id>153</id>
    <revision><text xml:space="preserve">{{Infobox building|name=Monticello}}
'''Monticello''' is a [[building]]. Monticello is a building designed by [[Thomas Jefferson]].</text></revision>
  </page>
  <page>
    <title>Mona Lisa</title><ns>0</ns><id>154</id>
    <revision><text xml:space="preserve">{{Infobox painting|name=Mona Lisa}}
'''Mona Lisa''' is a [[painting]]. Mona Lisa was painted by [[Leonardo da Vinci]].</text></revision>
  </page>
  <page>
    <title>The Scream</title><ns>0</ns><id>155</id>
    <revision><text xml:space="preserve">{{Infobox painting|name=The Scream}}
'''The Scream''' is a [[painting]]. The Scream was painted by [[Edvard Munch]].</text></revision>
  </page>
  <page>
    <title>Guernica</title><ns>0</ns><id>156</id>
    <revision><text xml:space="preserve">{{Infobox painting|name=Guernica}}
'''Guernica''' is a [[painting]]. Guernica is a picture painted by [[Pablo Picasso]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>The Starry Night</title><ns>0</ns><id>157</id>
    <revision><text xml:space="preserve">{{Infobox painting|name=The Starry Night}}
'''The Starry Night''' is a [[painting]]. The Starry Night was painted by [[Vincent van Gogh]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>The Night Watch</title><ns>0</ns><id>158</id>
    <revision><text xml:space="preserve">{{Infobox painting|name=The Night Watch}}
'''The Night Watch''' is a [[painting]]. The Night Watch was painted by [[Rembrandt]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Las Meninas</title><ns>0</ns><id>159</id>
    <revision><text xml:space="preserve">{{Infobox painting|name=Las Meninas}}
'''Las Meninas''' is a [[painting]]. Las Meninas is a picture painted by [[Diego Velázquez]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>The Kiss</title><ns>0</ns><id>160</id>
    <revision><text xml:space="preserve">{{Infobox painting|name=The Kiss}}
'''The Kiss''' is a [[painting]]. The Kiss was painted by [[Gustav Klimt]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Water Lilies</title><ns>0</ns><id>161</id>
    <revision><text xml:space="preserve">{{Infobox painting|name=Water Lilies}}
'''Water Lilies''' is a [[painting]]. Water Lilies was painted by [[Claude Monet]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Nighthawks</title><ns>0</ns><id>162</id>
    <revision><text xml:space="preserve">{{Infobox painting|name=Nighthawks}}
'''Nighthawks''' is a [[painting]]. Nighthawks is a picture painted by [[Edward Hopper]].</text></revision>
  </page>
  <page>
    <title>The Two Fridas</title><ns>0</ns><id>163</id>
    <revision><text xml:space="preserve">{{Infobox painting|name=The Two Fridas}}
'''The Two Fridas''' is a [[painting]]. The Two Fridas was painted by [[Frida Kahlo]].</text></revision>
  </page>
  <page>
    <title>American Gothic</title><ns>0</ns><id>164</id>
    <revision><text xml:space="preserve">{{Infobox painting|name=American Gothic}}
'''American Gothic''' is a [[painting]]. American Gothic was painted by [[Grant Wood]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Primavera</title><ns>0</ns><id>165</id>
    <revision><text xml:space="preserve">{{Infobox painting|name=Primavera}}
'''Primavera''' is a [[painting]]. Primavera is a picture painted by [[Sandro Botticelli]].</text></revision>
  </page>
  <page>
    <title>The Magic Flute</title><ns>0</ns><id>166</id>
    <revision><text xml:space="preserve">{{Infobox opera|name=The Magic Flute}}
'''The Magic Flute''' is an [[opera]]. The Magic Flute was composed by [[Wolfgang Amadeus Mozart]].</text></revision>
  </page>
  <page>
    <title>Carmen</title><ns>0</ns><id>167</id>
    <revision><text xml:space="preserve">{{Infobox opera|name=Carmen}}
'''Carmen''' is an [[opera]]. Carmen was composed by [[Georges Bizet]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Aida</title><ns>0</ns><id>168</id>
    <revision><text xml:space="preserve">{{Infobox opera|name=Aida}}
'''Aida''' is an [[opera]]. Aida is an opera composed by [[Giuseppe Verdi]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Tosca</title><ns>0</ns><id>169</id>
    <revision><text xml:space="preserve">{{Infobox opera|name=Tosca}}
'''Tosca''' is an [[opera]]. Tosca was composed by [[Giacomo Puccini]].</text></revision>
  </page>
  <page>
    <title>Parsifal</title><ns>0</ns><id>170</id>
    <revision><text xml:space="preserve">{{Infobox opera|name=Parsifal}}
'''Parsifal''' is an [[opera]]. Parsifal was composed by [[Richard Wagner]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Fidelio</title><ns>0</ns><id>171</id>
    <revision><text xml:space="preserve">{{Infobox opera|name=Fidelio}}
'''Fidelio''' is an [[opera]]. Fidelio is an opera composed by [[Ludwig van Beethoven]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Rusalka</title><ns>0</ns><id>172</id>
    <revision><text xml:space="preserve">{{Infobox opera|name=Rusalka}}
'''Rusalka''' is an [[opera]]. Rusalka was composed by [[Antonín Dvořák]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Peter Grimes</title><ns>0</ns><id>173</id>
    <revision><text xml:space="preserve">{{Infobox opera|name=Peter Grimes}}
'''Peter Grimes''' is an [[opera]]. Peter Grimes was composed by [[Benjamin Britten]].</text></revision>
  </page>
  <page>
    <title>Norma</title><ns>0</ns><id>174</id>
    <revision><text xml:space="preserve">{{Infobox opera|name=Norma}}
'''Norma''' is an [[opera]]. Norma is an opera composed by [[Vincenzo Bellini]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Wozzeck</title><ns>0</ns><id>175</id>
    <revision><text xml:space="preserve">{{Infobox opera|name=Wozzeck}}
'''Wozzeck''' is an [[opera]]. Wozzeck was composed by [[Alban Berg]].</text></revision>
  </page>
  <page>
    <title>Rigoletto</title><ns>0</ns><id>176</id>
    <revision><text xml:space="preserve">{{Infobox opera|name=Rigoletto}}
'''Rigoletto''' is an [[opera]]. Rigoletto was composed by [[Giuseppe Verdi]].</text></revision>
  </page>
  <page>
    <title>Rinaldo</title><ns>0</ns><id>177</id>
    <revision><text xml:space="preserve">{{Infobox opera|name=Rinaldo}}
'''Rinaldo''' is an [[opera]]. Rinaldo is an opera composed by [[George Frideric Handel]].</text></revision>
  </page>
  <page>
    <title>Miles Davis</title><ns>0</ns><id>178</id>
    <revision><text xml:space="preserve">{{Infobox musician|name=Miles Davis}}
'''Miles Davis''' was a [[musician]]. Miles Davis played the [[trumpet]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Jimi Hendrix</title><ns>0</ns><id>179</id>
    <revision><text xml:space="preserve">{{Infobox musician|name=Jimi Hendrix}}
'''Jimi Hendrix''' was a [[musician]]. Jimi Hendrix played the [[guitar]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>John Coltrane</title><ns>0</ns><id>180</id>
    <revision><text xml:space="preserve">{{Infobox musician|name=John Coltrane}}
'''John Coltrane''' was a [[musician]]. John Coltrane played the [[saxophone]] on many records.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Ravi Shankar</title><ns>0</ns><id>181</id>
    <revision><text xml:space="preserve">{{Infobox musician|name=Ravi Shankar}}
'''Ravi Shankar''' was a [[musician]]. Ravi Shankar played the [[sitar]].</text></revision>
  </page>
  <page>
    <title>Glenn Gould</title><ns>0</ns><id>182</id>
    <revision><text xml:space="preserve">{{Infobox musician|name=Glenn Gould}}
'''Glenn Gould''' was a [[musician]]. Glenn Gould played the [[piano]].</text></revision>
  </page>
  <page>
    <title>Pablo Casals</title><ns>0</ns><id>183</id>
    <revision><text xml:space="preserve">{{Infobox musician|name=Pablo Casals}}
'''Pablo Casals''' was a [[musician]]. Pablo Casals played the [[cello]] on many records.</text></revision>
  </page>
  <page>
    <title>Benny Goodman</title><ns>0</ns><id>184</id>
    <revision><text xml:space="preserve">{{Infobox musician|name=Benny Goodman}}
'''Benny Goodman''' was a [[musician]]. Benny Goodman played the [[clarinet]].</text></revision>
  </page>
  <page>
    <title>Yehudi Menuhin</title><ns>0</ns><id>185</id>
    <revision><text xml:space="preserve">{{Infobox musician|name=Yehudi Menuhin}}
'''Yehudi Menuhin''' was a [[musician]]. Yehudi Menuhin played the [[violin]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Nina Simone</title><ns>0</ns><id>186</id>
    <revision><text xml:space="preserve">{{Infobox musician|name=Nina Simone}}
'''Nina Simone''' was a [[musician]]. Nina Simone played the [[piano]] on many records.&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Louis Armstrong</title><ns>0</ns><id>187</id>
    <revision><text xml:space="preserve">{{Infobox musician|name=Louis Armstrong}}
'''Louis Armstrong''' was a [[musician]]. Louis Armstrong played the [[trumpet]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Django Reinhardt</title><ns>0</ns><id>188</id>
    <revision><text xml:space="preserve">{{Infobox musician|name=Django Reinhardt}}
'''Django Reinhardt''' was a [[musician]]. Django Reinhardt played the [[guitar]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Earl Scruggs</title><ns>0</ns><id>189</id>
    <revision><text xml:space="preserve">{{Infobox musician|name=Earl Scruggs}}
'''Earl Scruggs''' was a [[musician]]. Earl Scruggs played the [[banjo]] on many records.</text></revision>
  </page>
  <page>
    <title>IKEA</title><ns>0</ns><id>190</id>
    <revision><text xml:space="preserve">{{Infobox company|name=IKEA}}
'''IKEA''' is a [[company]]. IKEA was founded by [[Ingvar Kamprad]].</text></revision>
  </page>
  <page>
    <title>Lego</title><ns>0</ns><id>191</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Lego}}
'''Lego''' is a [[company]]. Lego was founded by [[Ole Kirk Christiansen]].{{citation needed}} Lego is based in [[Billund]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Adidas</title><ns>0</ns><id>192</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Adidas}}
'''Adidas''' is a [[company]]. Adidas is a company founded by [[Adolf Dassler]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Walmart</title><ns>0</ns><id>193</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Walmart}}
'''Walmart''' is a [[company]]. Walmart was founded by [[Sam Walton]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Nintendo</title><ns>0</ns><id>194</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Nintendo}}
'''Nintendo''' is a [[company]]. Nintendo was founded by [[Fusajiro Yamauchi]].&lt;ref&gt;Sample reference.&lt;/ref&gt; Nintendo is based in [[Kyoto]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Panasonic</title><ns>0</ns><id>195</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Panasonic}}
'''Panasonic''' is a [[company]]. Panasonic is a company founded by [[Konosuke Matsushita]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Samsung</title><ns>0</ns><id>196</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Samsung}}
'''Samsung''' is a [[company]]. Samsung was founded by [[Lee Byung-chul]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Toyota</title><ns>0</ns><id>197</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Toyota}}
'''Toyota''' is a [[company]]. Toyota was founded by [[Kiichiro Toyoda]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>FedEx</title><ns>0</ns><id>198</id>
    <revision><text xml:space="preserve">{{Infobox company|name=FedEx}}
'''FedEx''' is a [[company]]. FedEx is a company founded by [[Frederick Smith]].</text></revision>
  </page>
  <page>
    <title>Puma</title><ns>0</ns><id>199</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Puma}}
'''Puma''' is a [[company]]. Puma was founded by [[Rudolf Dassler]].</text></revision>
  </page>
  <page>
    <title>Patagonia</title><ns>0</ns><id>200</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Patagonia}}
'''Patagonia''' is a [[company]]. Patagonia was founded by [[Yvon Chouinard]].</text></revision>
  </page>
  <page>
    <title>Huawei</title><ns>0</ns><id>201</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Huawei}}
'''Huawei''' is a [[company]]. Huawei is a company founded by [[Ren Zhengfei]]. Huawei is based in [[Shenzhen]].</text></revision>
  </page>
  <page>
    <title>Nokia</title><ns>0</ns><id>202</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Nokia}}
'''Nokia''' is a [[company]]. Nokia is a company based in [[Espoo]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Heineken</title><ns>0</ns><id>203</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Heineken}}
'''Heineken''' is a [[company]]. Heineken is based in [[Amsterdam]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Spotify</title><ns>0</ns><id>204</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Spotify}}
'''Spotify''' is a [[company]]. Spotify is a company based in [[Stockholm]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Volkswagen</title><ns>0</ns><id>205</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Volkswagen}}
'''Volkswagen''' is a [[company]]. Volkswagen is based in [[Wolfsburg]].</text></revision>
  </page>
  <page>
    <title>Nestlé</title><ns>0</ns><id>206</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Nestlé}}
'''Nestlé''' is a [[company]]. Nestlé is based in [[Vevey]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Starbucks</title><ns>0</ns><id>207</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Starbucks}}
'''Starbucks''' is a [[company]]. Starbucks is a company based in [[Seattle]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Pirelli</title><ns>0</ns><id>208</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Pirelli}}
'''Pirelli''' is a [[company]]. Pirelli is based in [[Milan]].</text></revision>
  </page>
  <page>
    <title>Novartis</title><ns>0</ns><id>209</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Novartis}}
'''Novartis''' is a [[company]]. Novartis is based in [[Basel]].</text></revision>
  </page>
  <page>
    <title>Carlsberg</title><ns>0</ns><id>210</id>
    <revision><text xml:space="preserve">{{Infobox company|name=Carlsberg}}
'''Carlsberg''' is a [[company]]. Carlsberg is a company based in [[Copenhagen]].&lt;ref&gt;Sample reference.&lt;/ref&gt;</text></revision>
  </page>
  <page>
    <title>Uranus</title><ns>0</ns><id>211</id>
    <revision><text xml:space="preserve">{{Infobox celestial object|name=Uranus}}
'''Uranus''' is a [[celestial object]]. Uranus was discovered by [[William Herschel]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Pluto</title><ns>0</ns><id>212</id>
    <revision><text xml:space="preserve">{{Infobox celestial object|name=Pluto}}
'''Pluto''' is a [[celestial object]]. Pluto was discovered by [[Clyde Tombaugh]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Ceres</title><ns>0</ns><id>213</id>
    <revision><text xml:space="preserve">{{Infobox celestial object|name=Ceres}}
'''Ceres''' is a [[celestial object]]. Ceres was discovered by [[Giuseppe Piazzi]] with a telescope.</text></revision>
  </page>
  <page>
    <title>Titan</title><ns>0</ns><id>214</id>
    <revision><text xml:space="preserve">{{Infobox celestial object|name=Titan}}
'''Titan''' is a [[celestial object]]. Titan was discovered by [[Christiaan Huygens]].</text></revision>
  </page>
  <page>
    <title>Ganymede</title><ns>0</ns><id>215</id>
    <revision><text xml:space="preserve">{{Infobox celestial object|name=Ganymede}}
'''Ganymede''' is a [[celestial object]]. Ganymede was discovered by [[Galileo Galilei]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Phobos</title><ns>0</ns><id>216</id>
    <revision><text xml:space="preserve">{{Infobox celestial object|name=Phobos}}
'''Phobos''' is a [[celestial object]]. Phobos was discovered by [[Asaph Hall]] with a telescope.{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Triton</title><ns>0</ns><id>217</id>
    <revision><text xml:space="preserve">{{Infobox celestial object|name=Triton}}
'''Triton''' is a [[celestial object]]. Triton was discovered by [[William Lassell]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Charon</title><ns>0</ns><id>218</id>
    <revision><text xml:space="preserve">{{Infobox celestial object|name=Charon}}
'''Charon''' is a [[celestial object]]. Charon was discovered by [[James Christy]].</text></revision>
  </page>
  <page>
    <title>Vesta</title><ns>0</ns><id>219</id>
    <revision><text xml:space="preserve">{{Infobox celestial object|name=Vesta}}
'''Vesta''' is a [[celestial object]]. Vesta was discovered by [[Heinrich Olbers]] with a telescope.</text></revision>
  </page>
  <page>
    <title>Iapetus</title><ns>0</ns><id>220</id>
    <revision><text xml:space="preserve">{{Infobox celestial object|name=Iapetus}}
'''Iapetus''' is a [[celestial object]]. Iapetus was discovered by [[Giovanni Cassini]].</text></revision>
  </page>
  <page>
    <title>Enceladus</title><ns>0</ns><id>221</id>
    <revision><text xml:space="preserve">{{Infobox celestial object|name=Enceladus}}
'''Enceladus''' is a [[celestial object]]. Enceladus was discovered by [[William Herschel]].{{citation needed}}</text></revision>
  </page>
  <page>
    <title>Miranda</title><ns>0</ns><id>222</id>
    <revision><text xml:space="preserve">{{Infobox celestial object|name=Miranda}}
'''Miranda''' is a [[celestial object]]. Miranda was discovered by [[Gerard Kuiper]] with a telescope.</text></revision>
  </page>
  <page>
    <title>Everest</title><ns>0</ns><id>223</id><redirect title="Mount Everest" />
    <revision><text xml:space="preserve">#REDIRECT [[Mount Everest]]</text></revision>
  </page>
  <page>
    <title>Mozart</title><ns>0</ns><id>224</id><redirect title="Wolfgang Amadeus Mozart" />
    <revision><text xml:space="preserve">#REDIRECT [[Wolfgang Amadeus Mozart]]</text></revision>
  </page>
  <page>
    <title>La Gioconda</title><ns>0</ns><id>225</id><redirect title="Mona Lisa" />
    <revision><text xml:space="preserve">#REDIRECT [[Mona Lisa]]</text></revision>
  </page>
</mediawiki>
